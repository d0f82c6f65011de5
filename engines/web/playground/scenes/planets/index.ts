import type { Vec2, Visible } from "pickwise";
import { Picker } from "pickwise/three";
import { Vector3 } from "three";
import { COLOURS, type Overlay } from "../../shell/overlay.js";
import type { Demo } from "../../shell/shell.js";
import { Game } from "./game.js";
import { solarSystem } from "./system.js";

export const planets: Demo = {
  name: "Planets",
  title: "Tiny, and moving",
  about: "Each body gets a hit zone that a hand can manage. Where zones overlap, the nearest to the pointer wins.",
  hint: "Click a body, or use the arrow keys and Enter · drag to orbit",
  touchHint: "Tap a body · drag to orbit · pinch to zoom",
  query: "sync and pick",
  start(shell) {
    const { panel, overlay, input, camera, renderer } = shell;
    const { bodies, planets, paths } = solarSystem(shell.world);
    camera.position.set(0, 21, 18);
    const orbit = Object.assign(shell.orbit(), { minDistance: 6, maxDistance: 70, enablePan: false });
    orbit.target.set(0, 0, 1.5);
    orbit.update();

    let game: Game | null = null;
    const play = panel.button("Play ten rounds", () => {
      game = new Game(bodies.map(({ name }) => name));
      play.textContent = "Start again";
      input.focus();
      tell(game);
    });
    const rows = [
      { name: "Exact ray", colour: COLOURS.red },
      { name: "pickwise", colour: COLOURS.gold },
    ];
    const fill = panel.table(["Your clicks", "hits", "misses"], rows);
    const tell = ({ prompt, round, misses }: Game): void => {
      shell.say(prompt);
      fill(0, round - misses.exact, misses.exact);
      fill(1, round - misses.forgiving, misses.forgiving);
    };
    const minRadius = panel.slider("Least radius", 30, [0, 80, 1], " px");
    const margin = panel.slider("Margin", 15, [0, 40, 1], " px");
    const speed = panel.slider("Speed", shell.calm ? 0 : 1, [0, 4, 0.25], "×");
    const zones = panel.toggle("Hit zones", true);
    panel.code(
      () => `
const picker = await createPicker({
  camera, canvas, objects: [planets],
  rule: { kind: "visible",
    minRadius: ${minRadius.value}, margin: ${margin.value} },
});

picker.on("hover", (hit) => light(hit));
picker.on("click", (hit) => visit(hit));`,
    );

    const marks: { at: Vec2; until: number; exact: boolean }[] = [];
    const rule = (): Visible => ({ kind: "visible", minRadius: minRadius.value, margin: margin.value });
    let [clock, now] = [0, 0];
    let picker: Picker;
    shell.own({ dispose: () => picker.dispose() });
    panel.watch(() => {
      picker?.dispose();
      picker = new Picker({ camera, canvas: renderer.domElement, objects: [planets], rule: rule() });
      for (const path of paths) picker.add(path, { pickable: false });
    });

    // Both ways of picking are asked at the press, before the bodies have moved on.
    let press: { at: Vec2; exact?: string; name?: string } | null = null;
    input.onPress = (at, byKeys) => {
      const name = (byKeys ? picker.pick(shell.inWindow(at)) : picker.hover)?.object.name;
      press = { at, name, exact: picker.pick(shell.inWindow(at), "ray")?.object.name };
    };
    input.onTap = (_, { isRepeat }) => {
      if (!press || isRepeat) return;
      const { at, exact, name } = press;
      marks.push({ at, until: now + 1.2, exact: exact !== undefined });
      if (game?.wanted) {
        game.judge(exact, name);
        tell(game);
      } else if (!name) shell.say("Empty space");
      else shell.say(`${name}: an exact ray ${exact === name ? "hits it too" : "would have missed"}`);
    };
    shell.say("Click a planet or a moon");

    const at = new Vector3();
    return (time, elapsed) => {
      [clock, now] = [clock + elapsed * speed.value, time];
      for (const body of bodies) body.move(clock);
      shell.render();

      const pixel = shell.inWindow(input.cursor ?? [shell.width / 2, shell.height / 2]);
      const hover = input.byKeys ? picker.pick(pixel) : picker.hover;
      shell.timing.sample(() => picker.pick(pixel));
      const taken = bodies.map(({ mesh }) => shell.pixelOf(mesh.getWorldPosition(at)));
      for (const { name, mesh, radius, colour } of bodies) {
        const size = radius * shell.zoomAt(mesh.getWorldPosition(at));
        if (size < 0) continue;
        const [centre, zone] = [shell.pixelOf(at), Math.max(minRadius.value, size + margin.value)];
        if (zones.value) {
          overlay.circle(centre, zone, { fill: colour, alpha: 0.07 });
          overlay.circle(centre, zone, { stroke: colour, width: 1, alpha: 0.35 });
        }
        const above: Vec2 = [centre[0], centre[1] - size - 26];
        if (name === game?.wanted)
          overlay.circle(centre, size + 14 + 3 * Math.sin(6 * time), { stroke: COLOURS.cyan, width: 2 });
        if (hover?.object === mesh) {
          overlay.circle(centre, zone, { stroke: COLOURS.gold, alpha: 0.8 });
          overlay.halo(centre, size + 7, COLOURS.gold);
          overlay.label(above, name, COLOURS.gold);
        } else if (name === game?.wanted) overlay.label([above[0], above[1] - 6], name, COLOURS.cyan);
        else if (shell.width > 600) caption(overlay, name, centre, size + 11, taken);
      }
      while (marks[0] && marks[0].until < time) marks.shift();
      for (const { at, until, exact } of marks) {
        overlay.cross(at, 6, {
          stroke: exact ? COLOURS.green : COLOURS.red,
          width: 2,
          alpha: Math.min(1, until - time),
        });
      }
    };
  },
};

/** Writes a body's name below or above it, wherever that covers nothing that is `taken`, or else not at all. */
function caption(overlay: Overlay, name: string, [x, y]: Vec2, gap: number, taken: Vec2[]): void {
  const isFree = (row: number): boolean => taken.every((it) => Math.abs(it[0] - x) > 42 || Math.abs(it[1] - row) >= 11);
  const row = [y + gap, y - gap].find(isFree);
  if (row === undefined) return;
  taken.push([x, row]);
  overlay.text([x, row], name, COLOURS.soft, 10);
}
