import { type Aim, type Angle, type Hit, Pointer, type Ray, type Rule, rayAt, Scene, type Vec2 } from "pickwise";
import { Color, Fog, Vector3 } from "three";
import { nth } from "../../shell/maths.js";
import { COLOURS } from "../../shell/overlay.js";
import { light } from "../../shell/props.js";
import type { Demo, Shell } from "../../shell/shell.js";
import { SelectionMap } from "./map.js";
import { network } from "./network.js";
import { MOST_TREMOR, shake, steadying } from "./tremor.js";

const RULES = [
  { name: "Exact ray", colour: COLOURS.red },
  { name: "Offset", colour: COLOURS.violet },
  { name: "Screen", colour: COLOURS.green },
  { name: "Angle", colour: COLOURS.cyan },
  { name: "Steady pointer", colour: COLOURS.gold },
];

export const laser: Demo = {
  name: "Laser",
  title: "A shaky hand, a steady pick",
  about:
    "The beam trembles as a hand in VR does. An exact ray falls between the nodes; pickwise holds on to the one you mean.",
  hint: "Point, or use the arrow keys · click or Enter selects · drag to orbit",
  touchHint: "Tap to select · drag to orbit · pinch to zoom",
  query: "one pick",
  start(shell) {
    const { panel, overlay, input } = shell;
    const { nodes, drawing } = network();
    const scene = shell.own(new Scene());
    for (const [id, { at, radius }] of nodes.entries()) scene.insert(id, { at, radius });
    light(shell.world.add(drawing));
    shell.world.fog = new Fog(COLOURS.back, 11, 24);
    shell.camera.position.set(0, 0, 13);
    Object.assign(shell.orbit(), { minDistance: 4, maxDistance: 18, enablePan: false });

    const tremor = panel.slider("Hand tremor", shell.calm ? 0 : 0.6, [0, MOST_TREMOR, 0.1], "°");
    const maxAngle = panel.slider("Reach", 3, [1, 15, 0.5], "°");
    const power = panel.slider("Favour near", 1, [0, 4, 0.25]);
    const mapped = panel.choice("Selection map", {
      angle: "Angle",
      offset: "Offset",
      screen: "Screen",
      ray: "Exact ray",
      off: "Off",
    });
    const fill = panel.table(["Rule", "picks", "changes / s"], RULES);
    panel.code(
      () => `
scene.insert(id, { at, radius });

const laser = new Pointer({ rayRule: {
  kind: "angle",
  maxAngle: ${maxAngle.value}, distancePower: ${power.value},
}, speedGain: ${steadying(tremor.value).speedGain} });

// In every frame:
const { hover, events } =
  laser.aim(scene, time, { from, dir });`,
    );

    const pointer = shell.own(new Pointer());
    const rule = (kind: Rule["kind"]): Rule => {
      if (kind === "angle") return { kind, maxAngle: maxAngle.value, distancePower: power.value } satisfies Angle;
      return kind === "offset" ? { kind, maxAngle: maxAngle.value } : ({ kind } as Rule);
    };
    panel.watch(() => {
      pointer.setSettings({ rayRule: rule("angle"), ...steadying(tremor.value) });
      shell.stale = true;
    });

    const map = new SelectionMap(nodes.map(({ colour }) => bytesOf(colour)));
    const changes = RULES.map(() => new Changes());
    const selected = new Set<number>();
    let tapped = false;
    input.onTap = () => {
      tapped = true;
    };
    // A finger lands where it means to, and that leap is no jerk to look back past.
    shell.stage.addEventListener("pointerdown", ({ pointerType }) => pointerType === "touch" && pointer.cancel());

    shell.say("Point at a node");

    return (time) => {
      const camera = shell.view;
      if (shell.stale) {
        shell.stale = false;
        shell.render();
        const mappedRule = mapped.value === "off" ? null : rule(mapped.value);
        const rays = raysOf(shell);
        const aimAt = (pixel: Vec2): Aim => (mapped.value === "screen" ? { camera, pixel } : rays(pixel));
        if (mappedRule) map.restart(shell.width, shell.height, (pixel) => scene.pick(aimAt(pixel), mappedRule)?.id);
      }
      shell.stage.ariaBusy = `${mapped.value !== "off" && !map.draw(overlay)}`;

      const pixel = shaken(shell, input.cursor ?? wander(shell, time), tremor.value, time);
      const ray = rayAt(camera, pixel);
      const { hover } = pointer.aim(scene, time, ray);
      if (tapped) {
        pointer.press(scene, time);
        const id = pointer.release(scene, time).picked?.id;
        if (id !== undefined && !selected.delete(id)) selected.add(id);
        shell.say(id === undefined ? "Nothing in reach" : `Node ${id} ${selected.has(id) ? "selected" : "let go"}`);
        tapped = false;
      }
      const angle = rule("angle");
      shell.timing.sample(() => scene.pick(ray, angle));

      const hits = (["ray", "offset", "screen", "angle"] as const).map((kind) =>
        scene.pick({ camera, pixel }, rule(kind)),
      );
      const spot = (id: number): [Vec2, number] => {
        const { at, radius } = nth(nodes, id);
        return [shell.pixelOf(at), radius * shell.zoomAt(at)];
      };
      for (const id of selected)
        overlay.circle(spot(id)[0], spot(id)[1] + 3, { fill: COLOURS.text, stroke: COLOURS.gold });
      for (const [row, hit] of [...hits, hover].entries()) {
        fill(row, hit ? `node ${hit.id}` : "nothing", nth(changes, row).rate(time, hit).toFixed(1));
        if (!hit || row === hits.length) continue;
        const [at, radius] = spot(hit.id);
        overlay.circle(at, radius + 2.5 + 2.5 * row, { stroke: nth(RULES, row).colour, width: 1.25 });
      }
      beam(shell, pixel, hover && spot(hover.id));
      if (hover)
        overlay.label(
          [spot(hover.id)[0][0], spot(hover.id)[0][1] - spot(hover.id)[1] - 38],
          `node ${hover.id}`,
          COLOURS.gold,
        );
    };
  },
};

/** How often a rule's pick has changed lately. */
class Changes {
  #last: number | undefined;
  #times: number[] = [];

  rate(time: number, hit: Hit | null): number {
    if (hit?.id !== this.#last) this.#times.push(time);
    this.#last = hit?.id;
    this.#times = this.#times.filter((then) => time - then < 2);
    return this.#times.length / 2;
  }
}

/** Until someone points, the hand moves on from place to place, and rests at each. */
function wander({ width, height, calm }: Shell, time: number): Vec2 {
  const beat = calm ? 0 : time / 3;
  const stop = Math.floor(beat) + Math.max(0, (beat % 1) * 4 - 3) ** 2;
  return [width * (0.5 - 0.2 * Math.cos(stop * 1.3)), height * (0.5 - 0.2 * Math.cos(stop * 0.9 + 1))];
}

function shaken({ camera, height }: Shell, [x, y]: Vec2, degrees: number, time: number): Vec2 {
  const [right, down] = shake((degrees * height) / camera.getEffectiveFOV(), time);
  return [x + right, y + down];
}

/** The ray through each pixel, without the cost of reading a camera for every one. */
function raysOf({ camera, width, height }: Shell): (pixel: Vec2) => Ray {
  const [from, dir] = [camera.position.clone(), new Vector3()];
  return ([x, y]) => ({
    from,
    dir: dir
      .set((2 * x) / width - 1, 1 - (2 * y) / height, 0)
      .unproject(camera)
      .sub(from),
  });
}

/** The beam leaves toward where the hand points, and bends to end on the hover. */
function beam({ overlay, width, height }: Shell, aim: Vec2, hover: [Vec2, number] | null): void {
  const hand: Vec2 = [width * 0.72, height + 20];
  const [end, radius] = hover ?? [aim, 0];
  const curve = Array.from({ length: 25 }, (_, step): Vec2 => {
    const t = step / 24;
    const along = (axis: 0 | 1): number => hand[axis] + (aim[axis] - hand[axis]) * t + (end[axis] - aim[axis]) * t ** 4;
    return [along(0), along(1)];
  });
  overlay.path([hand, aim], { stroke: COLOURS.red, width: 1, alpha: 0.7 });
  overlay.circle(aim, 2.5, { fill: COLOURS.red });
  if (!hover) return;
  overlay.path(curve, { stroke: COLOURS.gold, width: 8, alpha: 0.16 });
  overlay.path(curve, { stroke: COLOURS.gold, width: 2 });
  overlay.halo(end, radius + 17, COLOURS.gold);
  overlay.circle(end, radius + 1.5, { fill: "#ffffff" });
}

function bytesOf(colour: Color): number[] {
  return new Color(colour)
    .convertLinearToSRGB()
    .toArray()
    .map((share) => 255 * share);
}
