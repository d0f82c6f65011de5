import assert from "node:assert/strict";
import { test } from "node:test";
import { buildMesh, Cloud, init, Mesh, Scene } from "pickwise";
import { Matrix4, Plane, Ray, TorusKnotGeometry, Vector3 } from "three";
import { AHEAD, CAMERA, near, seeded } from "../kit.js";

await init();

const at = (x, y, z) => new Matrix4().setPosition(x, y, z);
const pixel = (x, y) => ({ camera: CAMERA, pixel: [x, y] });

/** Cube 1 is from 10 to 14 deep, and hides ball 2. */
function cubeAndBall(placed) {
  const scene = new Scene();
  scene.insertMesh(1, Mesh.cuboid([-2, -2, -2], [2, 2, 2]), { transform: at(0, 0, -12), ...placed });
  scene.insert(2, { at: [0, 0, -20], radius: 0.1 });
  return scene;
}

test("a mesh is hit on its surface, is forgiven a miss at a pixel, and says what it hides", () => {
  const scene = cubeAndBall();
  const hit = scene.pick(new Ray(new Vector3(1, 0.5, 0)), "ray");
  near([...hit.at, ...hit.normal, hit.touch, hit.gap], [1, 0.5, -10, 0, 0, 1, 10, 0]);
  near([...hit.barycentric].sort(), [0.125, 0.25, 0.625]);
  near(scene.pick(pixel(1110, 500)).gap, 10, 0.05);
  const hidden = scene.explain(pixel(1000, 500), "visible", 5).find(({ id }) => id === 2);
  assert.deepEqual([hidden.outcome, hidden.hiddenBy, scene.ids("mesh")], ["hidden", 1, [1]]);
});

test("sides, glass, overlays and sections decide what shows", () => {
  const first = (scene, filter) => scene.pick(AHEAD, "visible", filter);
  near(first(cubeAndBall({ sides: "back" })).at, [0, 0, -14]);
  assert.equal(first(cubeAndBall({ hides: false })).id, 2);
  const scene = cubeAndBall();
  for (const plane of [[0, 0, -1, -15], new Plane(new Vector3(0, 0, -1), -15)]) {
    assert.equal(first(scene, { clip: [plane] }).id, 2);
  }
  scene.set(2, { ...scene.target(2), overlay: 1 });
  assert.equal(first(scene).id, 2);
});

test("meshes and attached targets move, and a mesh deforms", () => {
  const [scene, triangle] = [cubeAndBall(), new Mesh([-1, -1, 0, 1, -1, 0, 0, 1, 0])];
  const touches = () => scene.top(AHEAD, "ray", 9).map(({ touch }) => touch);
  scene.moveMesh(1, at(0, 0, -7));
  near(touches(), [5]);
  scene.attach(2, { at: [0, 0, 1], radius: 1 }, at(0, 0, -30));
  scene.setTransforms([1, 2], [...at(9, 0, 0).elements, ...at(0, 0, -10).elements]);
  near(touches(), [8]);
  scene.setMesh(1, triangle.deformed([-1, -1, -3, 1, -1, -3, 0, 1, -3]));
  near(touches(), [3]);
  scene.deformMesh(1, [-1, -1, -4, 1, -1, -4, 0, 1, -4]);
  near(touches(), [4]);
  scene.insertCloud(3, new Cloud([1, 0, 1]), { transform: new Matrix4().makeScale(0, 1, -2) });
  near(scene.pick(AHEAD, "angle", { skip: [1, 2] }).at, [0, 0, -2]);
});

test("snaps and selections go by the triangles", () => {
  const scene = cubeAndBall();
  const { kind, at: corner } = scene.snap(pixel(1095, 404));
  assert.deepEqual([kind, corner], ["vertex", [2, 2, -10]]);
  const ids = (options) => scene.select(CAMERA, { circle: [1000, 500], radius: 50 }, options).map(({ id }) => id);
  assert.deepEqual([{}, { enclosed: true }, { front: true }].map(ids), [[1, 2], [2], [1]]);
});

test("a mesh from a worker gives the answers of one that was built here", async () => {
  const { attributes, index } = new TorusKnotGeometry(3, 1, 500, 60).translate(0, 0, -10);
  index.array.fill(0, 0, 3);
  const arrays = [attributes.position.array, index.array];
  const meshes = [new Mesh(...arrays), await buildMesh(...arrays)];
  assert.deepEqual(meshes[1].info, meshes[0].info);
  const answers = meshes.map((mesh) => {
    const [scene, random] = [new Scene(), seeded(4)];
    scene.insertMesh(1, mesh);
    return Array.from({ length: 100 }, () => scene.pick(pixel(750 + 500 * random(), 250 + 500 * random())));
  });
  assert.ok(answers[0].filter(Boolean).length > 50);
  assert.deepEqual(answers[1], answers[0]);
  await assert.rejects(buildMesh([0, 0, 0], [0, 0, 5]), { code: "invalid" });
});
