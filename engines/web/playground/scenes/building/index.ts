import type { Vec2 } from "pickwise";
import { type Pick, Picker, type SnapPoint, type Subject } from "pickwise/three";
import { Box3, MathUtils, type Object3D, Plane, Vector3 } from "three";
import type { OrbitControls } from "three/addons/controls/OrbitControls.js";
import { COLOURS, type Overlay } from "../../shell/overlay.js";
import { light } from "../../shell/props.js";
import type { Demo, Shell } from "../../shell/shell.js";
import { Highlight } from "./highlight.js";
import { free, readModels } from "./model.js";
import { station } from "./station.js";

const PROMPTS = {
  pick: "Point at a rail, a bolt or a valve",
  measure: "Click two corners or edges",
  select: "Drag right for what a box holds, or left for all that it touches",
};
const CODE = {
  pick: `picker.on("hover", (hit) => light(hit));\npicker.on("click", (hit) => open(hit));`,
  measure: `const { kind, point } =\n  picker.snap([clientX, clientY]);`,
  select: `picker.select({ rectangle: [from, to] },\n  { enclosed: true });`,
};

type Place = { kind: SnapPoint["kind"]; point: Vector3 };

const nameOf = (subject: Subject | null): string =>
  !subject ? "nothing" : subject.object.name || subject.object.parent?.name || "A part";

export const building: Demo = {
  name: "Building",
  title: "Click what you meant",
  about:
    "An exact ray slips past a rail and takes the wall behind it. pickwise takes the small thing that you were aiming at, and never one that is hidden or cut away. Drop a GLB to try your own model.",
  hint: "Point and click, or use the arrow keys and Enter · drag to orbit · scroll to zoom · Esc clears",
  touchHint: "Tap a part · drag to orbit · pinch to zoom",
  query: "sync and pick",
  start(shell) {
    const { panel, overlay, input, camera, renderer, world } = shell;
    const orbit = Object.assign(shell.orbit(), { zoomToCursor: true });
    const [hovered, chosen] = [new Highlight(COLOURS.gold, 0.75), new Highlight(COLOURS.violet, 0.65)];
    light(world.add(hovered, chosen));
    const picker = shell.own(new Picker({ camera, renderer }));

    const method = panel.choice("Pick with", { visible: "pickwise", ray: "An exact ray" });
    const tool = panel.choice("Tool", { pick: "Pick", measure: "Measure", select: "Box select" });
    const height = panel.slider("Section", 100, [5, 100, 1], "%");
    const front = panel.toggle("Select front only", false);
    panel.files("Your own GLB", (files) => shell.onFiles(files));
    const fill = panel.table(
      ["Under the pointer", ""],
      [
        { name: "Exact ray", colour: COLOURS.red },
        { name: "pickwise", colour: COLOURS.gold },
      ],
    );
    panel.code(
      () => `
const picker = await createPicker({
  camera, renderer, objects: [scene],
});

${CODE[tool.value]}`,
    );

    const [bounds, section] = [new Box3(), new Plane(new Vector3(0, -1, 0))];
    let model: Object3D = station();
    let ends: Place[] = [];
    let corner: Vec2 | null = null;
    const cut = (): void => {
      section.constant = MathUtils.lerp(bounds.min.y, bounds.max.y, height.value / 100);
      renderer.clippingPlanes = height.value < 100 ? [section] : [];
      shell.stale = true;
    };
    const clear = (): void => {
      [ends, corner] = [[], null];
      shell.stale = chosen.show([]) || shell.stale;
      shell.say(PROMPTS[tool.value]);
    };
    const show = (next: Object3D): void => {
      picker.remove(model).add(next);
      free(model);
      world.add(next);
      model = next;
      frame(shell, orbit, bounds.setFromObject(next));
      cut();
      clear();
    };
    show(model);
    let lastTool = tool.value;
    panel.watch(() => {
      orbit.enableRotate = tool.value !== "select";
      if (tool.value !== lastTool) clear();
      lastTool = tool.value;
      cut();
    });
    let isOpen = true;
    shell.own({ dispose: () => (isOpen = false) });
    shell.onFiles = async (files) => {
      try {
        const next = await readModels(files);
        if (new Box3().setFromObject(next).isEmpty()) throw new Error(`${files[0]?.name}: it holds nothing to draw`);
        if (!isOpen) return;
        show(next);
        await picker.ready();
        shell.say(`${files.map(({ name }) => name).join(", ")} is ready`);
      } catch (error) {
        shell.say(error instanceof Error ? error.message : `${error}`, true);
      }
    };

    const picksAt = (pixel: Vec2): Record<typeof method.value, Pick | null> => ({
      ray: picker.pick(shell.inWindow(pixel), "ray"),
      visible: (input.byKeys ? null : picker.hover) ?? picker.pick(shell.inWindow(pixel)),
    });
    const placeAt = (pixel: Vec2): Place | null => {
      if (method.value === "visible") return picker.snap(shell.inWindow(pixel));
      const hit = picker.pick(shell.inWindow(pixel), "ray");
      return hit && { kind: "face", point: hit.point };
    };
    const select = (from: Vec2, to: Vec2): void => {
      const rectangle = [shell.inWindow(from), shell.inWindow(to)] as const;
      const found = picker.select({ rectangle }, { enclosed: to[0] > from[0], front: front.value });
      shell.stale = chosen.show(found) || shell.stale;
      shell.say(`${found.length} part${found.length === 1 ? "" : "s"} selected`);
    };

    // A finger has no hover once it has lifted, so what a tap picks is taken at its press.
    let pressed = picksAt([0, 0]);
    input.onPress = (pixel) => {
      pressed = picksAt(pixel);
    };
    input.onTap = (pixel, { byKeys }) => {
      if (tool.value === "measure") {
        const place = placeAt(pixel);
        ends = place ? [...(ends.length === 1 ? ends : []), place] : [];
        shell.say(ends.length === 2 ? `${span(ends)}, ${ends.map(({ kind }) => kind).join(" to ")}` : PROMPTS.measure);
      } else if (tool.value === "select" && byKeys) {
        if (corner) select(corner, pixel);
        corner = corner ? null : pixel;
      } else {
        const [hit, exact] = [pressed[method.value], pressed.ray];
        shell.stale = chosen.show(hit ? [hit] : []) || shell.stale;
        const other = hit?.object === exact?.object ? "" : `, where an exact ray takes ${nameOf(exact)}`;
        shell.say(`Picked ${nameOf(hit)}${other}`);
      }
    };
    input.onStroke = (path) => tool.value === "select" && select(path[0] as Vec2, path.at(-1) as Vec2);
    input.onKey = ({ code }) => {
      if (code === "Escape") clear();
      return false;
    };

    return () => {
      const { cursor } = input;
      const picks = cursor && picksAt(cursor);
      const hover = tool.value === "pick" && input.stroke.length === 0 ? picks?.[method.value] : null;
      if (hovered.show(hover ? [hover] : []) || shell.stale) shell.render();
      shell.stale = false;
      const pixel = shell.inWindow(cursor ?? [shell.width / 2, shell.height / 2]);
      shell.timing.sample(() => picker.pick(pixel, method.value));
      if (!cursor || !picks) return;

      fill(0, nameOf(picks.ray));
      fill(1, nameOf(picks.visible));
      if (hover) {
        const [x, y] = shell.pixelOf(hover.point);
        overlay.circle([x, y], 3, { fill: COLOURS.text, stroke: COLOURS.back });
        overlay.label([x, y - 26], nameOf(hover), method.value === "ray" ? COLOURS.red : COLOURS.gold);
      }
      const from = tool.value === "select" && (input.stroke[0] ?? corner);
      if (from) drawBox(overlay, from, cursor);
      if (tool.value === "measure") drawPlaces(shell, ends, placeAt(cursor));
    };
  },
};

function span([from, to]: Place[]): string {
  const length = from && to ? from.point.distanceTo(to.point) : 0;
  return `${length.toLocaleString("en", { maximumSignificantDigits: 4 })} m`;
}

function drawBox(overlay: Overlay, [x, y]: Vec2, [toX, toY]: Vec2): void {
  const corners: Vec2[] = [
    [x, y],
    [toX, y],
    [toX, toY],
    [x, toY],
  ];
  overlay.path(corners, { fill: `${COLOURS.violet}28`, stroke: COLOURS.violet, dash: toX > x ? [] : [5, 5] });
}

function drawPlaces(shell: Shell, ends: Place[], next: Place | null): void {
  const { overlay } = shell;
  const pixelsOf = (places: Place[]): Vec2[] =>
    places.filter(({ point }) => shell.zoomAt(point) > 0).map(({ point }) => shell.pixelOf(point));
  const measured = ends.length === 1 && next ? [...ends, next] : ends;
  const [from, to] = pixelsOf(measured);
  if (from && to) overlay.ruler(from, to, span(measured));
  for (const mark of pixelsOf(ends)) overlay.circle(mark, 4.5, { fill: COLOURS.text, stroke: COLOURS.back });
  if (!next) return;
  const [x, y] = shell.pixelOf(next.point);
  overlay.halo([x, y], next.kind === "face" ? 3 : 7, COLOURS.gold);
  overlay.label([x, y + 28], next.kind, COLOURS.gold);
}

function frame({ camera }: Shell, orbit: OrbitControls, bounds: Box3): void {
  const size = bounds.min.distanceTo(bounds.max) || 1;
  bounds.getCenter(orbit.target).y -= 0.07 * size;
  camera.position.set(0.5, 0.44, 0.88).multiplyScalar(size).add(orbit.target);
  Object.assign(camera, { near: size / 200, far: size * 30 }).updateProjectionMatrix();
  orbit.update();
}
