// What is hidden, and what comes first, when nothing is set.

import assert from "node:assert/strict";
import { test } from "node:test";
import { init, Mesh, Pointer, Scene, Targeter } from "pickwise";
import { AHEAD, CAMERA } from "../kit.js";

await init();

/** Ball 1 is straight ahead, behind a wall that is 2 high. */
function walled() {
  const scene = new Scene();
  scene.insert(1, { at: [0, 0, -10], radius: 0.1 });
  scene.insertOccluder(1, Mesh.cuboid([-5, -1, -2.1], [5, 1, -2]));
  return scene;
}

test("a wall hides things from every query, unless blockers is 0", () => {
  const scene = walled();
  const answers = (filter) => [
    scene.pick(AHEAD, undefined, filter)?.id ?? null,
    new Pointer().aim(scene, 0, AHEAD, filter).hover?.id ?? null,
    scene.select(CAMERA, { circle: [1000, 500], radius: 50 }, { filter })[0]?.id ?? null,
    new Targeter().act(scene, { time: 0, camera: CAMERA, player: [0, 0, 0], filter }, "next").target,
  ];
  for (const filter of [undefined, { layers: 1 }]) assert.deepEqual(answers(filter), [null, null, null, null]);
  assert.deepEqual(answers({ blockers: 0 }), [1, 1, 1, 1]);
});

test("a filter adds its blockers to a vision's only where they are given", () => {
  const seen = (filter) => walled().see({ ...AHEAD, vision: { blockers: 0 } }, filter).length;
  assert.deepEqual([undefined, { layers: 1 }, { blockers: ~0 }].map(seen), [1, 1, 0]);
});

test("the player looks from the eyes", () => {
  const frame = { time: 0, camera: CAMERA, player: [0, 0, 0] };
  const target = (more) => new Targeter({ lookFrom: "player", ...more }).act(walled(), frame, "next").target;
  assert.deepEqual([target({}), target({ eyeHeight: 0 })], [1, null]);
});

test("a room around the eye comes last, and range goes by the nearest part", () => {
  const scene = new Scene();
  scene.insert(1, { at: [0, 0, -1], halfExtents: [50, 50, 50] });
  scene.insert(2, { at: [0, 0, -12], halfExtents: [1, 1, 10] });
  assert.equal(scene.pick(AHEAD).id, 2);
  assert.equal(scene.pick(AHEAD, undefined, { range: [0, 3] }).id, 2);
});

test("a camera with no up takes the scene's", () => {
  const scene = new Scene();
  scene.up = [0, 0, 1];
  for (const [id, at] of [
    [10, 0, 3],
    [10, 3, 0],
    [0, 3, -10],
  ].entries())
    scene.insert(id, { at });
  const above = (pose) => scene.pick({ camera: { ...CAMERA, ...pose }, pixel: [1000, 350] }, { kind: "screen" })?.id;
  const poses = [{ lookAt: [1, 0, 0] }, { lookAt: [1, 0, 0], up: [0, 1, 0] }, { lookAt: [0, 0, -1] }];
  assert.deepEqual(poses.map(above), [0, 1, 2]);
});
