import { type Matrices, Scene, type Vec2 } from "pickwise";
import { type Box3, Vector3 } from "three";
import type { OrbitControls } from "three/addons/controls/OrbitControls.js";
import { COLOURS } from "../../shell/overlay.js";
import type { Demo, Shell } from "../../shell/shell.js";
import { bulkOf } from "./bulk.js";
import { madeUp, type Scan } from "./load.js";
import { Loader } from "./loader.js";
import { Painter } from "./painter.js";

const PINK = "#ff6ba8";
const CLOUD = 1;
const [SOURCE, POINT, POSITION, DISTANCE, LASSO] = [0, 1, 2, 3, 4];

export const scan: Demo = {
  name: "Scan",
  title: "Any one of ten million points",
  about:
    "The hover stays on the front surface, and does not fall through its gaps. Drop LAS, LAZ, E57, PLY, PCD or CSV files on the page: they never leave your machine.",
  hint: "Click two points to measure, or use the arrow keys and Enter · a drag orbits, or lassos · Esc clears",
  touchHint: "Tap two points to measure · a drag orbits, or lassos · pinch to zoom",
  query: "one pick",
  start(shell) {
    const { panel, overlay, input } = shell;
    const scene = shell.own(new Scene());
    const painter = new Painter(shell);
    const orbit = Object.assign(shell.orbit(), { zoomToCursor: true });

    let current: Scan | null = null;
    let decimals = 3;
    /** The points that are measured between, by index. */
    let ends: number[] = [];
    /** The corners that the keys have put so far, and the last lasso with the view that it was drawn in. */
    let corners: Vec2[] = [];
    let lasso: { camera: Matrices; polygon: Vec2[] } | null = null;

    const loader = shell.own(
      new Loader(shell, (loaded, cloud) => {
        if (scene.contains(CLOUD)) scene.remove(CLOUD);
        if (cloud) scene.insertCloud(CLOUD, cloud);
        current = cloud && loaded;
        fill(SOURCE, current?.name ?? "–");
        if (cloud) return;
        const bulk = bulkOf(loaded.positions);
        decimals = Math.max(3, Math.min(12, Math.ceil(4 - Math.log10(bulk.min.distanceTo(bulk.max) || 1))));
        painter.show(loaded);
        frame(shell, orbit, bulk);
        clear();
      }),
    );
    panel.root.append(loader.notes);
    const tool = panel.choice("Tool", { measure: "Measure", lasso: "Lasso" });
    const size = panel.slider("Point size", 2, [1, 5, 0.5], " px");
    const front = panel.toggle("Lasso front only", false);
    panel.files("Your own files", (files) => loader.files(files));
    const fill = panel.table(
      ["", ""],
      ["Source", "Point", "Position", "Distance", "In the lasso"].map((name) => ({ name })),
    );
    panel.code(
      () => `
const cloud = await buildCloud(positions);
scene.insertCloud(1, cloud);

scene.pick({ camera, pixel }, "visible");

const { mask, total } = scene.selectMask(
  1, camera, { polygon }${front.value ? ",\n  { front: true }" : ""});`,
    );

    let wasFront = front.value;
    const recount = (): void => {
      const options = { front: front.value };
      const found = current && lasso && scene.selectMask(CLOUD, lasso.camera, { polygon: lasso.polygon }, options);
      painter.choose(found?.mask ?? new Uint8Array());
      fill(LASSO, found?.total.toLocaleString("en") ?? "–");
    };
    const close = (polygon: Vec2[]): void => {
      if (tool.value !== "lasso" || polygon.length < 3) return;
      lasso = { camera: shell.view, polygon };
      recount();
    };
    const clear = (): void => {
      [ends, corners, lasso] = [[], [], null];
      fill(DISTANCE);
      recount();
    };
    panel.watch(() => {
      orbit.enableRotate = tool.value === "measure";
      if (front.value !== wasFront) recount();
      [shell.stale, corners, wasFront] = [true, [], front.value];
    });
    input.onStroke = close;
    input.onTap = (pixel, { byKeys }) => {
      if (tool.value === "measure") {
        const index = scene.pick({ camera: shell.view, pixel }, "visible")?.index ?? null;
        ends = index === null ? [] : [...(ends.length === 1 ? ends : []), index];
        fill(DISTANCE, span(ends, current));
      } else if (byKeys && corners.push(pixel) === 1) shell.say("Enter adds a corner, and Space closes the lasso");
    };
    input.onKey = ({ code }) => {
      if (code === "Space") close(corners.splice(0));
      if (code === "Escape") clear();
      return code === "Space";
    };

    shell.onFiles = (files) => loader.files(files);
    const count = Math.floor(Number(new URLSearchParams(location.search).get("points")));
    loader.load(Loader.last ?? ((job) => madeUp(count > 0 ? count : 10_000_000, job)));

    return (_, elapsed) => {
      const aim = { camera: shell.view, pixel: input.cursor ?? [shell.width / 2, shell.height / 2] };
      painter.draw(elapsed, size.value);
      shell.stage.ariaBusy = `${!current || !painter.finished}`;
      const index = scene.pick(aim, "visible")?.index ?? null;
      const original = index === null ? null : current?.original(index);
      fill(POINT, original?.index.toLocaleString("en") ?? "–");
      fill(POSITION, original?.at.map((value) => value.toFixed(decimals)).join(", ") ?? "–");
      if (!current) return;
      shell.timing.sample(() => scene.pick(aim, "visible"));

      overlay.path(tool.value === "lasso" ? [...corners, ...input.stroke] : [], {
        fill: `${PINK}30`,
        stroke: PINK,
        width: 2,
      });
      const { positions } = current;
      const pixelsOf = (indices: number[]): Vec2[] =>
        indices
          .map((each) => new Vector3().fromArray(positions, 3 * each))
          .filter((at) => shell.zoomAt(at) > 0)
          .map((at) => shell.pixelOf(at));
      const measured = ends.length === 1 && index !== null ? [...ends, index] : ends;
      const [from, to] = pixelsOf(measured);
      if (from && to) overlay.ruler(from, to, span(measured, current));
      for (const mark of pixelsOf(ends)) overlay.circle(mark, 4.5, { fill: COLOURS.text, stroke: COLOURS.back });
      for (const hover of pixelsOf(index === null ? [] : [index])) {
        overlay.halo(hover, 10, COLOURS.gold);
        overlay.circle(hover, 2.5, { fill: "#ffffff", stroke: COLOURS.back, width: 1 });
      }
    };
  },
};

/** Between the source's own positions, which have more digits than those that are drawn. */
function span(indices: number[], scan: Scan | null): string {
  const [from, to] = indices.map((index) => scan && new Vector3(...scan.original(index).at));
  if (!from || !to) return "–";
  return from.distanceTo(to).toLocaleString("en", { maximumSignificantDigits: 5 }) + scan?.unit;
}

function frame({ camera }: Shell, orbit: OrbitControls, { min: low, max: high }: Box3): void {
  const size = low.distanceTo(high) || 1;
  // Land may run off the edges of the view, but a tall thing has to fit in it.
  const tallness = (high.y - low.y) / size;
  orbit.target.lerpVectors(low, high, 0.5).setY(low.y + Math.min(tallness, 0.5) * (high.y - low.y));
  camera.position
    .set(0.22, 0.36, 0.62)
    .multiplyScalar(size * (0.8 + 2.4 * tallness))
    .add(orbit.target);
  Object.assign(camera, { near: size / 300, far: size * 30 }).updateProjectionMatrix();
  orbit.update();
}
