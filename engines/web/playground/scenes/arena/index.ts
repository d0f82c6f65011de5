import { type Frame, Scene, Targeter, type TargetingEvent, type Zone } from "pickwise";
import { Fog, MathUtils, Vector3 } from "three";
import { ease, nth, seeded, TURN } from "../../shell/maths.js";
import { COLOURS } from "../../shell/overlay.js";
import { BODY, build, Fan, Figure, floor, headingOf, light, type Wall, walk } from "../../shell/props.js";
import type { Demo } from "../../shell/shell.js";
import { Controls } from "./controls.js";
import { Gun } from "./gun.js";
import { Marks } from "./marks.js";

const WALLS: Wall[] = [
  [-7, -6, 1.6, 1.6, 4],
  [8, -9, 1.6, 1.6, 4],
  [-2, -18, 5, 1, 3],
  [13, 3, 1.6, 1.6, 4],
  [-14, 6, 1, 5, 3],
  [3, 15, 5, 1, 3],
  [0, -30, 61, 1, 0.8],
  [0, 30, 61, 1, 0.8],
  [-30, 0, 1, 61, 0.8],
  [30, 0, 1, 61, 0.8],
];
const NAMES = [
  "Imp",
  "Ghoul",
  "Wisp",
  "Ogre",
  "Shade",
  "Troll",
  "Wraith",
  "Golem",
  "Sprite",
  "Fiend",
  "Gnoll",
  "Drake",
  "Hag",
  "Lich",
];
/** Where each one circles. */
const POSTS = [
  [-2.5, -4],
  [3.5, -3.5],
  [-5, 1],
  [2, -11],
  [-4, -12],
  [6, -15],
  [-11, -9],
  [12, -5],
  [1, -23],
  [-13, -19],
  [14, -20],
  [-19, 2],
  [9, 11],
  [-6, 14],
] as const;
const ZONES = [
  { name: "In front", colour: COLOURS.gold },
  { name: "Close by", colour: COLOURS.green },
  { name: "Ahead", colour: COLOURS.cyan },
  { name: "On screen", colour: COLOURS.violet },
];
const WHY = {
  cleared: "let go",
  removed: "defeated",
  filtered: "filtered out",
  outOfRange: "out of range",
  offScreen: "off screen",
  hidden: "hidden",
};
const UP = new Vector3(0, 1, 0);

export const arena: Demo = {
  name: "Arena",
  title: "Tab takes the one you meant",
  about:
    "Zones say who comes first, and the numbers show the order. A lock outlives a moment behind a pillar. Aim assist slows a turn over a foe, and bends a near miss. A gamepad works too.",
  hint: "WASD walks · Q, E turns · Tab, ← → or a click targets · Space hits · F fires · Esc lets go · P for settings",
  touchHint: "The stick walks · a drag turns · a tap or the buttons target",
  query: "one update",
  start(shell) {
    const { panel, overlay, world, camera } = shell;
    const scene = shell.own(new Scene());
    const targeter = shell.own(new Targeter());
    light(world);
    floor(world, 60, 60);
    build(world, scene, WALLS);
    world.fog = new Fog(COLOURS.back, 22, 55);

    const random = seeded(5);
    const player = new Figure(COLOURS.cyan);
    const foes = POSTS.map(([x, z], id) => {
      const figure = new Figure(nth(["#ff6b7a", "#ff8f6b", "#f06bb3"], id));
      return { figure, x, z, phase: TURN * random(), pace: (random() - 0.5) * 1.2, backAt: 0 };
    });
    const fans = ZONES.slice(0, 3).map(({ colour }) => new Fan(colour, 0.1));
    const [lock, soft] = [new Marks(COLOURS.gold, true), new Marks(COLOURS.text, false)];
    world.add(player, lock, soft, ...fans, ...foes.map(({ figure }) => figure));

    const preset = panel.choice("Feel", { lockOn: "Action: lock-on", mmo: "MMO: keep off screen" });
    const width = panel.slider("Front zone", 55, [10, 90, 5], "°");
    const reach = panel.slider("Its reach", 8, [3, 16, 0.5], " m");
    const grace = panel.slider("Grace", 3, [0, 6, 0.5], " s");
    const drawn = panel.toggle("Zones", true);
    const strength = panel.slider("Aim assist", 0.75, [0, 1, 0.05]);
    const fill = panel.table(["Zone", "first", "in it"], ZONES);
    const fillAim = panel.table(["Aim assist", "on", "of the turn"], [{ name: "Line of fire", colour: COLOURS.green }]);
    const gun = shell.own(new Gun(scene, player));
    panel.code(
      () => `
const targeter = new Targeter({
  preset: "${preset.value}", grace: ${grace.value},
  tab: [{ kind: "volume",
    halfAngle: ${width.value}, range: ${reach.value} }, ...rest],
});

const frame = { time, camera, player };
targeter.act(scene, frame, "next");
const { ring, arrow } =
  targeter.indicator(scene, camera);

const assist =
  new Assist({ strength: ${strength.value} });
const { turn, shot } = assist.update(
  scene, { time, ray, turn: stick });`,
    );
    panel.watch(() => {
      const tab: Zone[] = [
        { kind: "volume", halfAngle: width.value, range: reach.value },
        { kind: "volume", halfAngle: 180, range: 5 },
        { kind: "volume", halfAngle: 25, range: 20 },
        {
          kind: "polygon",
          corners: [
            [0, 0],
            [1, 0],
            [1, 1],
            [0, 1],
          ],
        },
      ];
      targeter.setSettings({ preset: preset.value, grace: grace.value, tab, advance: true });
      gun.assist.setSettings({ strength: strength.value });
    });

    const way = shell.input.walker(false);
    const controls = new Controls(shell);
    const react = ({ kind, id, why }: TargetingEvent, time: number): void => {
      if (kind === "acquired" || kind === "changed") shell.say(`Target: ${NAMES[id]}`);
      if (kind === "lost" && why) shell.say(`${NAMES[id]} ${WHY[why]}`);
      if (kind === "interacted") defeat(id, time);
    };
    const defeat = (id: number, time: number): void => {
      nth(foes, id).backAt = time + 5;
      if (scene.contains(id)) scene.remove(id);
    };
    const fire = (time: number): void => {
      const { id, bend } = gun.fire(time);
      shell.say(
        id === null ? "Missed" : `Shot ${NAMES[id]}${bend > 0.05 ? `, with a bend of ${bend.toFixed(1)}°` : ""}`,
      );
      if (id !== null) defeat(id, time);
    };
    const [step, eye] = [new Vector3(), new Vector3()];
    let [heading, started] = [0, false];

    return (time, elapsed) => {
      const [right, back] = way();
      const asked = elapsed > 0 ? -MathUtils.radToDeg(controls.turn(elapsed)) / elapsed : 0;
      const given = gun.steer(time, asked, right !== 0 || back !== 0);
      heading -= MathUtils.degToRad(given) * elapsed;
      fillAim(0, NAMES[gun.report?.target ?? -1] ?? "–", asked ? `${Math.round((100 * given) / asked)}%` : "–");
      step
        .set(right, 0, back)
        .applyAxisAngle(UP, heading)
        .multiplyScalar(6 * elapsed);
      walk(player.position, step.x, step.z, WALLS);
      player.rotation.y = heading;
      camera.position.lerp(player.localToWorld(eye.set(0, 9.5, 12.5)), started ? ease(elapsed, 0.04) : 1);
      camera.lookAt(player.localToWorld(eye.set(0, 0, -4)));

      for (const [id, { figure, x, z, phase, pace, backAt }] of foes.entries()) {
        const angle = phase + (shell.calm ? 0 : pace * time);
        figure.position.set(x + 1.2 * Math.cos(angle), 0, z + 1.2 * Math.sin(angle));
        figure.rotation.y = headingOf(player.position.x - figure.position.x, player.position.z - figure.position.z);
        figure.scale.setScalar(figure.scale.x + (Number(time >= backAt) - figure.scale.x) * ease(elapsed, 0.05));
        const target = { at: figure.centre, radius: BODY.radius, halfAxis: BODY.halfAxis };
        if (scene.contains(id)) scene.set(id, target);
        else if (time >= backAt) scene.insert(id, target);
      }

      const frame: Frame = {
        time,
        camera: shell.view,
        player: player.position,
        filter: { range: [0, 35] },
      };
      let outcome = targeter.act(scene, frame, started ? "update" : "next");
      const events = outcome.events;
      for (const action of controls.take()) {
        if (action === "fire") fire(time);
        outcome = targeter.act(scene, frame, action === "fire" ? "update" : action);
        events.push(...outcome.events);
      }
      shell.timing.sample(() => targeter.act(scene, frame, "update"));
      for (const event of events) react(event, time);
      started = true;

      const { target, softTarget } = outcome;
      lock.show(targeter.indicator(scene, frame.camera), time, overlay);
      soft.show(
        softTarget === null || softTarget === target ? null : targeter.indicator(scene, frame.camera, softTarget),
        time,
        overlay,
      );
      const { zones, order } = targeter.chart(scene, frame);
      for (const [zone, fan] of fans.entries()) {
        fan.visible = drawn.value;
        fan.fill(player.position, nth(zones, zone).floor);
      }
      for (const zone of ZONES.keys()) {
        const members = order.filter((stop) => stop.zone === zone);
        fill(zone, NAMES[members[0]?.candidate.id ?? -1] ?? "–", members.length);
      }
      for (const [place, { candidate, zone }] of drawn.value ? order.entries() : []) {
        const [x, , z] = candidate.at;
        const [left, top] = shell.pixelOf([x, candidate.id === target ? 3 : 2, z]);
        overlay.circle([left, top - 12], 9, { fill: nth(ZONES, zone).colour });
        overlay.text([left, top - 11.5], `${place + 1}`, COLOURS.back, 11);
      }
      shell.render();
      gun.draw(shell, time);
    };
  },
};
