import assert from "node:assert/strict";
import { test } from "node:test";
import { buildCloud, Cloud, init, pickParticles, project, rayAt, Scene } from "pickwise";
import { Matrix4, PerspectiveCamera, Vector3, WebGPUCoordinateSystem } from "three";
import { AHEAD, CAMERA, near, seeded } from "../kit.js";

await init();

const ids = (hits) => hits.map((hit) => hit.id);

function sceneOf(...targets) {
  const scene = new Scene();
  for (const [i, target] of targets.entries()) scene.insert(i + 1, target);
  return scene;
}

test("a laser that misses by three degrees picks, with the score of the formula", () => {
  const scene = new Scene();
  scene.insert(Number.MAX_SAFE_INTEGER, { at: new Vector3(0, 1, -20), radius: 0.2, weight: 2, owner: 2 ** 40 });
  const { score, distance, id, owner, at, ...rest } = scene.pick(AHEAD, "angle");
  assert.deepEqual([id, owner, at], [Number.MAX_SAFE_INTEGER, 2 ** 40, [0, 1, -20]]);
  assert.deepEqual(rest, { index: null, touch: null, gap: null, triangle: null, barycentric: null, normal: null });
  near([score, distance], [(Math.atan(1 / 20) * Math.sqrt(401)) / 2, Math.sqrt(401)]);
  assert.equal(scene.pick(AHEAD, { kind: "ray" }), null);
  assert.equal(scene.pick(AHEAD, { kind: "angle", maxAngle: 2 }), null);
  near(scene.pick(AHEAD, { kind: "offset", distancePower: 0 }).score, 0.5);
});

test("each shape is touched where it is, and reads back", () => {
  const mirrored = new Matrix4().makeScale(-1, 1, 4).setPosition(0, 0, -40).elements;
  const scene = sceneOf(
    { at: [0, 0, -10], radius: 1 },
    { at: [0, 0, -20], halfExtents: [3, 1, 1], rotation: [0, 1, 0, 1] },
    { at: [0, 4, -30], radius: 0.5, halfAxis: [0, 5, 0] },
    { min: [-1, -1, -1], max: [1, 1, 1], transform: mirrored },
  );
  near(
    scene.top(AHEAD, { kind: "ray" }, 9).map((hit) => hit.touch),
    [9, 17, 29.5, 36],
  );
  assert.deepEqual(scene.target(1), {
    at: [0, 0, -10],
    radius: 1,
    weight: 1,
    layers: 1,
    enabled: true,
    hides: true,
    overlay: 0,
  });
  scene.set(3, { ...scene.target(3), enabled: false });
  scene.remove(1);
  scene.setPositions([2], new Float32Array([50, 0, 0]));
  assert.deepEqual(ids(scene.top(AHEAD, { kind: "ray" }, 9)), [4]);
  assert.deepEqual([scene.contains(1), scene.ids().sort()], [false, [2, 3, 4]]);
});

test("a pose and the matrices of WebGL and WebGPU are the same camera", () => {
  const scene = sceneOf({ at: [2, 1, -10], radius: 0.02 });
  const three = new PerspectiveCamera(90, 2, 0.1, 100);
  const matrices = () => ({
    view: new Matrix4().elements,
    projection: three.projectionMatrix.toArray(),
    viewport: CAMERA.viewport,
  });
  const webgl = matrices();
  Object.assign(three, { coordinateSystem: WebGPUCoordinateSystem }).updateProjectionMatrix();
  for (const camera of [{ ...CAMERA, near: 0.1, far: 100 }, webgl, { ...matrices(), depth: "0..1" }]) {
    near(scene.pick({ camera, pixel: [1139, 450] }, { kind: "screen" }).score, 39);
    assert.equal(scene.pick({ camera, pixel: [1141, 450] }, { kind: "screen" }), null);
    assert.equal(scene.pick({ camera: { ...camera, scale: 2 }, pixel: [1179, 450] }, { kind: "screen" }).id, 1);
    near(project(camera, [2, 1, -10]), [1100, 450]);
    assert.deepEqual(
      [-0.09, -0.11, -101].map((z) => project(camera, [0, 0, z]) !== null),
      [false, true, false],
    );
    near(rayAt(camera, [1500, 500]).dir, [Math.SQRT1_2, 0, -Math.SQRT1_2]);
  }
});

test("every part of a filter leaves out what it should", () => {
  const scene = sceneOf({ at: [0.1, 0, -5], layers: 1 << 31, owner: 9 }, { at: [0.3, 0, -8] });
  const filters = [
    { layers: ~(1 << 31) },
    { range: [6, Infinity] },
    {
      within: [
        [0.2, -1, -9],
        [1, 1, 0],
      ],
    },
    { planes: [[1, 0, 0, -0.2]] },
    { skip: [1] },
    { skipOwners: [9] },
    { adjust: (hit) => (hit.id === 1 ? null : 1) },
    { adjust: (hit) => (hit.id === 2 ? 4 : 1), maxBoost: 4 },
    { lineOfSight: (line) => line.owner !== 9 },
  ];
  assert.equal(scene.pick(AHEAD, undefined, {}).id, 1);
  for (const filter of filters) assert.equal(scene.pick(AHEAD, "angle", filter).id, 2, `${Object.keys(filter)}`);
  const outcomes = scene.explain(AHEAD, { kind: "angle" }, 5, { skip: [1] }).map(({ id, outcome }) => [id, outcome]);
  assert.deepEqual(outcomes, [
    [2, "picked"],
    [1, "skipped"],
  ]);
});

test("clouds keep indices, classes, strides and survey coordinates", () => {
  const east = 637_000.001;
  const cloud = new Cloud(new Float64Array([NaN, 0, 0, 7, east, 0, -5, 7, east + 0.1, 0, -5]), {
    stride: 4,
    classes: [0, 2, 6],
  });
  assert.deepEqual([cloud.length, cloud.skipped, cloud.bounds.min], [2, 1, [east, 0, -5]]);
  const scene = new Scene();
  scene.insertCloud(1, cloud);
  cloud.dispose();
  const aim = { ...AHEAD, from: [east, 0, 0] };
  near(scene.pick(aim).at, [east, 0, -5]);
  assert.deepEqual([scene.pick(aim).index, scene.pick(aim, undefined, { classes: [6] }).index], [1, 2]);
  scene.setCloud(1, null, { at: [-2 * east, 0, 0], scale: 2 });
  near(scene.pick(AHEAD).at, [0, 0, -10]);
});

test("a cloud from here or from a worker, and particles, all agree with scoring every point", async () => {
  const random = seeded(7);
  const positions = Float32Array.from({ length: 3 * 150_000 }, () => 100 * random() - 50);
  const shares = [];
  const clouds = [new Cloud(positions), await buildCloud(positions, { progress: (share) => shares.push(share) })];
  assert.ok(shares.length > 2 && shares.at(-1) === 1 && shares.every((share, i) => i === 0 || share >= shares[i - 1]));
  const scenes = clouds.map((cloud) => {
    const scene = new Scene();
    scene.insertCloud(0, cloud);
    return scene;
  });

  for (let round = 0; round < 10; round++) {
    const [from, point] = [new Vector3(random(), random(), 80), new Vector3()];
    const dir = new Vector3(random() - 0.5, random() - 0.5, -1);
    let [best, index] = [Infinity, -1];
    for (let i = 0; i < positions.length / 3; i++) {
      const score =
        point
          .fromArray(positions, 3 * i)
          .sub(from)
          .angleTo(dir) * point.length();
      if (score < best) [best, index] = [score, i];
    }
    const hits = [
      ...scenes.map((scene) => scene.pick({ from, dir }, "angle")),
      pickParticles({ positions }, { from, dir }, "angle"),
    ];
    assert.deepEqual(
      hits.map((hit) => hit.index),
      [index, index, index],
    );
  }
});

test("a build in a worker can be stopped, and passes on a refusal", async () => {
  const stop = new AbortController();
  const stopped = buildCloud(new Float32Array(3000), { signal: stop.signal, progress: () => stop.abort() });
  await assert.rejects(stopped, { name: "AbortError" });
  await assert.rejects(buildCloud([0, 0, 0], { classes: [1, 2] }), {
    code: "invalid",
    message: /`classes` must hold one/,
  });
});

test("regions take what they touch, however long the list", () => {
  const wall = Array.from({ length: 5000 }, (_, i) => [(i % 100) / 100 - 0.5, Math.floor(i / 100) / 100 - 0.25, -10]);
  const scene = sceneOf({ at: [-8, 0, -10], radius: 1 });
  scene.insertCloud(2, new Cloud([0, 0, -50, ...wall.flat()]));
  const circle = { circle: [1000, 500], radius: 100 };
  assert.equal(scene.select(CAMERA, circle).length, 5001);
  assert.equal(scene.top(AHEAD, { kind: "angle" }, Infinity).length, 5001);
  assert.deepEqual(
    scene.select(CAMERA, {
      rectangle: [
        [0, 0],
        [560, 1000],
      ],
    }),
    [{ id: 1, index: null }],
  );
  assert.deepEqual(
    scene.select(CAMERA, {
      polygon: [
        [0, 0],
        [900, 0],
        [0, 600],
      ],
    }),
    [],
  );
  const { mask, total } = scene.selectMask(2, CAMERA, circle, { front: {} });
  assert.deepEqual([total, mask[0], mask[625]], [5000, 0b11111110, 1]);
  assert.notEqual(scene.pick({ camera: CAMERA, pixel: [1000, 500] }, { kind: "surface" }).index, 0);
});
