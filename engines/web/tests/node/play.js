import assert from "node:assert/strict";
import { test } from "node:test";
import { Assist, Awareness, init, lead, Mesh, Scene, Targeter } from "pickwise";
import { AHEAD, CAMERA, near } from "../kit.js";

await init();

function duel() {
  const scene = new Scene();
  scene.insert(7, { at: [0.5, 0, -12], radius: 0.4 });
  return scene;
}

test("aim assist slows a turn over a target and bends a near miss, unless it is off", () => {
  const [scene, input] = [duel(), { time: 0, ray: AHEAD, turn: [40, 0] }];
  const { turn, shot, target } = new Assist().update(scene, input);
  assert.ok(target === 7 && turn[0] > 0 && turn[0] < 40);
  assert.equal(scene.pick({ ...AHEAD, dir: shot }, "ray").id, 7);
  assert.deepEqual(new Assist({ strength: 0 }).update(scene, input).turn, [40, 0]);
  assert.equal(new Assist().update(scene, input, { skip: [7] }).at, null);
});

test("a shot leads a target that moves", () => {
  const [{ dir, time }] = lead({ from: [0, 0, 0], speed: 10, at: [0, 0, -8], velocity: [6, 0, 0] });
  near([...dir, time], [0.6, 0, -0.8, 1]);
  assert.deepEqual(lead({ from: [0, 0, 0], speed: 1, at: [0, 0, -8], velocity: [6, 0, 0] }), []);
});

test("smoke, or your own function, dims sight", () => {
  const [scene, guard] = [duel(), { ...AHEAD, vision: {} }];
  near(scene.see(guard, { transmission: () => 0.5 })[0].exposure, 0.5);
  scene.insertOccluder(1, Mesh.cuboid([-5, -5, -6], [5, 5, -5]), { transmission: 0.25 });
  near(scene.see(guard)[0].exposure, 0.25);
});

test("a noise alerts a guard who looks away", () => {
  const [scene, awareness] = [duel(), new Awareness()];
  awareness.alert(1, 7, [3, 0, 0], 0.5);
  const [event] = awareness.update(scene, 0, [{ id: 1, from: [0, 0, 0], dir: [0, 0, 1], vision: {} }]);
  assert.deepEqual([event.kind, event.lastPosition], ["noticed", [3, 0, 0]]);
});

test("the nearest is targeted, and what is usable is used without a lock", () => {
  const [scene, targeter, frame] = [duel(), new Targeter(), { time: 0, camera: CAMERA, player: [0, 0, 0] }];
  assert.equal(targeter.usable(scene, frame), 7);
  const { target, events } = targeter.act(scene, frame, "use");
  assert.deepEqual([target, events.at(-1).kind], [null, "interacted"]);
  scene.insert(8, { at: [6, 0, -4] });
  assert.equal(targeter.act(scene, frame, "nearest").target, 8);
});
