import { Awareness, type Meter, type Observer, Scene, type Vec2, type Vision } from "pickwise";
import { Mesh, MeshLambertMaterial, OctahedronGeometry, Plane, Raycaster, Vector2, Vector3 } from "three";
import { ease, nth, turnBetween } from "../../shell/maths.js";
import { COLOURS } from "../../shell/overlay.js";
import { BODY, build, Fan, Figure, floor, headingOf, light, walk } from "../../shell/props.js";
import type { Demo, Shell } from "../../shell/shell.js";
import { CRATE, GOAL, Guard, ROUTES, START, WALLS } from "./level.js";
import { newsOf } from "./news.js";
import { Smoke } from "./smoke.js";

const PLAYER = 100;
const EYE = 1.6;
const TINTS = { unaware: COLOURS.green, noticed: COLOURS.gold, spotted: COLOURS.red };

export const stealth: Demo = {
  name: "Stealth",
  title: "Who can see you?",
  about:
    "Reach the gem unseen. Walls cut each cone, and a meter fills the faster the more of you shows. Crouch, and a crate hides you. Smoke lets only a little sight through.",
  hint: "WASD or the arrow keys walk · or click where to go · C crouches · X drops smoke",
  touchHint: "The stick walks · or tap where to go",
  query: "four guards",
  start(shell) {
    const { panel, overlay, world, input } = shell;
    const scene = shell.own(new Scene());
    const awareness = shell.own(new Awareness());
    light(world);
    floor(world, 28, 22);
    build(world, scene, WALLS, CRATE);
    shell.camera.position.set(0, 30.5, 16);
    shell.camera.lookAt(0, 0, 0.6);

    const player = new Figure(COLOURS.cyan);
    const gem = new Mesh(
      new OctahedronGeometry(0.6),
      new MeshLambertMaterial({ color: COLOURS.gold, emissive: "#7a5200" }),
    );
    const guards = ROUTES.map((route) => ({ guard: new Guard(route), fan: new Fan(TINTS.unaware, 0.2) }));
    const smoke = new Smoke(scene);
    world.add(player, gem, smoke, ...guards.flatMap(({ guard, fan }) => [guard, fan]));
    player.position.copy(START);
    scene.insert(PLAYER, { at: player.centre });

    const halfAngle = panel.slider("Half angle", 35, [10, 180, 5], "°");
    const range = panel.slider("Range", 10, [3, 30, 0.5], " m");
    const nearRadius = panel.slider("Senses within", 1.2, [0, 4, 0.1], " m");
    const fillTime = panel.slider("Time to spot", 1, [0.2, 4, 0.1], " s");
    const crouch = panel.toggle("Crouch", false);
    const fill = panel.table(
      ["Who", "state", "meter"],
      guards.map((_, id) => ({ name: `Guard ${id + 1}` })),
    );
    panel.code(
      () => `
const vision = { nearRadius: ${nearRadius.value}, cones:
  [{ halfAngle: ${halfAngle.value}, range: ${range.value} }] };
const guard = { id, from, dir, vision };
const awareness =
  new Awareness({ fillTime: ${fillTime.value} });

// In every frame:
awareness.update(scene, time, [guard]);
const meter = awareness.meter(id, player);
const cone = scene.outline(guard);

scene.insertOccluder(id, smoke,
  { transmission: 0.05 });`,
    );
    panel.watch(() => {
      awareness.setSettings({ fillTime: fillTime.value });
      awareness.setFactor(PLAYER, crouch.value ? 0.5 : 1);
    });

    const way = input.walker(true);
    let errand: Vector3 | null = null;
    input.onTap = (pixel) => {
      errand = onFloor(shell, pixel);
    };
    const keys: Record<string, () => void> = {
      KeyC: () => panel.root.querySelector<HTMLElement>("[type=checkbox]")?.click(),
      KeyX: () => smoke.drop(player.position),
    };
    input.onKey = ({ code, repeat }) => {
      if (!repeat) keys[code]?.();
      return code in keys;
    };
    shell.buttons(["Crouch", "Crouch or stand", () => keys.KeyC?.()], ["Smoke", "Smoke", () => keys.KeyX?.()]);
    const step = new Vector3();
    shell.say("Reach the gem unseen");

    return (time, elapsed) => {
      const [right, down] = way();
      if (right || down || (errand && errand.distanceTo(player.position) < 0.3)) errand = null;
      if (errand) step.subVectors(errand, player.position).normalize();
      else step.set(right, 0, down);
      if (step.length() > 0)
        player.rotation.y += turnBetween(player.rotation.y, headingOf(step.x, step.z)) * ease(elapsed, 0.04);
      step.multiplyScalar((crouch.value ? 2.5 : 4.5) * elapsed);
      walk(player.position, step.x, step.z, WALLS);
      player.scale.y += ((crouch.value ? 0.55 : 1) - player.scale.y) * ease(elapsed, 0.04);
      scene.set(PLAYER, {
        at: player.centre,
        radius: BODY.radius,
        halfAxis: [0, BODY.lift * player.scale.y - BODY.radius, 0],
      });
      smoke.advance(elapsed);
      gem.position.copy(GOAL).setY(1 + 0.15 * Math.sin(2 * time));
      gem.rotation.y = time;

      const vision: Vision = {
        nearRadius: nearRadius.value,
        cones: [{ halfAngle: halfAngle.value, range: range.value }],
      };
      const observers = guards.map(({ guard }, id): Observer & { id: number } => {
        const meter = awareness.meter(id, PLAYER);
        const suspicion = meter && meter.stage !== "unaware" ? meter.lastPosition : undefined;
        if (suspicion || !shell.calm) guard.advance(elapsed, suspicion);
        return { id, from: guard.position.clone().setY(EYE), dir: guard.facing, vision };
      });
      const events = awareness.update(scene, time, observers);
      const isAtGem = player.position.distanceTo(GOAL) < 1;
      const news = newsOf(awareness.meters(), events, isAtGem);
      if (news) shell.say(...news);
      if (isAtGem && !news?.[1]) {
        player.position.copy(START);
        errand = null;
        scene.set(PLAYER, { at: player.centre });
        awareness.forgetOwner(PLAYER);
        awareness.setFactor(PLAYER, crouch.value ? 0.5 : 1);
      }
      shell.timing.sample(() => awareness.update(scene, time, observers));

      for (const [id, { guard, fan }] of guards.entries()) {
        const meter = awareness.meter(id, PLAYER);
        const { stage = "unaware", level = 0 } = meter ?? {};
        fan.fill(guard.position, scene.outline(nth(observers, id), { drop: EYE }));
        fan.material.color.set(TINTS[stage]);
        fill(id, stage, `${Math.round(100 * level)}%`);
        drawMeter(shell, guard, id, meter);
      }
      if (errand) overlay.circle(shell.pixelOf(errand), 6, { stroke: COLOURS.cyan });
      shell.render();
    };
  },
};

function drawMeter(shell: Shell, guard: Guard, id: number, meter: Meter | null): void {
  const { overlay } = shell;
  const { stage = "unaware", level = 0 } = meter ?? {};
  const head = shell.pixelOf(guard.position.clone().setY(EYE));
  const at: Vec2 = [head[0], head[1] - 26];
  if (meter?.inSight) overlay.path([head, shell.pixelOf(meter.lastPosition)], { stroke: TINTS[stage], dash: [4, 5] });
  else if (meter && stage !== "unaware")
    overlay.circle(shell.pixelOf(meter.lastPosition), 9, { stroke: TINTS[stage], dash: [3, 4] });
  overlay.circle(at, 11, { fill: COLOURS.back, stroke: "#3a4768", width: 3, alpha: 0.9 });
  if (level > 0) overlay.circle(at, 11, { stroke: TINTS[stage], width: 3.5 }, level);
  overlay.text(
    [at[0], at[1] + 0.5],
    { unaware: `${id + 1}`, noticed: "?", spotted: "!" }[stage],
    stage === "unaware" ? COLOURS.soft : TINTS[stage],
  );
}

function onFloor({ camera, width, height }: Shell, [x, y]: Vec2): Vector3 | null {
  const caster = new Raycaster();
  caster.setFromCamera(new Vector2((2 * x) / width - 1, 1 - (2 * y) / height), camera);
  return caster.ray.intersectPlane(new Plane(new Vector3(0, 1, 0)), new Vector3());
}
