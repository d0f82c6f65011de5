import assert from "node:assert/strict";
import { test } from "node:test";
import { Awareness, init, Mesh, Pointer, Scene, Targeter } from "pickwise";
import { Matrix4 } from "three";
import { AHEAD, CAMERA, near } from "../kit.js";

await init();

const kinds = ({ events }) => events.map((event) => event.kind);

test("a laser hovers, presses, clicks, and bends to the hover", () => {
  const [scene, laser] = [new Scene(), new Pointer()];
  scene.insert(7, { at: [0.2, 0, -5], radius: 0.05 });
  assert.deepEqual(laser.aim(scene, 0, AHEAD).events, [{ kind: "enter", id: 7 }]);
  near(laser.curve(5).at(-1), [0.15, 0, -5], 0.01);
  assert.equal(laser.press(scene, 0.01).picked.id, 7);
  assert.deepEqual(kinds(laser.release(scene, 0.1)), ["release", "click"]);
  laser.confirm(scene, 7);
  assert.ok(laser.offset[0] > 0, "it has learned to look further right");
  laser.lose(scene, 0.2);
  assert.deepEqual(kinds(laser.lose(scene, 0.9)), ["leave"]);
  assert.equal(laser.curve(5), null);
});

test("settings that are refused change nothing, and others replace all the old ones", () => {
  const [scene, pointer] = [new Scene(), new Pointer({ rayRule: { kind: "ray" } })];
  scene.insert(7, { at: [0.2, 0, -5] });
  assert.throws(() => pointer.setSettings({ rayRule: { kind: "angle" }, minCutoff: -1 }), /`minCutoff`/);
  assert.equal(pointer.aim(scene, 0, AHEAD).hover, null);
  pointer.setSettings({ preset: "hand" });
  assert.equal(pointer.aim(scene, 2, AHEAD).hover.id, 7);
});

function arena() {
  const scene = new Scene();
  for (const [id, at] of [
    [1, [0, 0, -15]],
    [2, [1, 0, -4]],
    [3, [-20, 0, -15]],
  ])
    scene.insert(id, { at, radius: 0.5 });
  return [scene, { time: 0, camera: CAMERA, player: [0, 0, 0] }];
}

test("tab goes near to far, and a removed target is lost", () => {
  const [[scene, frame], targeter] = [arena(), new Targeter()];
  const first = targeter.act(scene, frame, "next");
  assert.deepEqual([first.target, first.softTarget, targeter.onScreen().length], [2, 1, 3]);
  near(targeter.indicator(scene, CAMERA).ring, [1, -0.5, -4]);
  assert.deepEqual(targeter.act(scene, frame, "next").events, [{ kind: "changed", id: 1, from: 2, why: null }]);
  assert.equal(targeter.act(scene, frame, { flick: [-1, 0] }).target, 3);
  assert.equal(targeter.act(scene, frame, { click: [1120, 500] }).target, 2);
  assert.equal(targeter.act(scene, frame, { set: 1 }).target, 1);
  scene.remove(1);
  assert.deepEqual(targeter.act(scene, frame).events.at(-1), { kind: "lost", id: 1, from: null, why: "removed" });
});

test("the default presets are the core's: laser and lockOn", () => {
  const swept = (settings) => {
    const [scene, pointer] = [new Scene(), new Pointer(settings)];
    for (let id = -20; id <= 20; id++) scene.insert(id + 20, { at: [id / 10, 0, -5] });
    const ray = (frame) => ({ from: [0, 0, 0], dir: [0.8 * Math.cos(frame / 9), 0, -1] });
    return Array.from({ length: 90 }, (_, frame) => pointer.aim(scene, frame / 90, ray(frame)).hover?.id).join();
  };
  const alike = ["laser", "mouse", "touch", "hand", "gaze"].filter((preset) => swept({ preset }) === swept());
  assert.deepEqual(alike, ["laser"]);

  const kept = (settings) => {
    const [[scene, frame], targeter] = [arena(), new Targeter(settings)];
    targeter.act(scene, frame, "next");
    scene.set(2, { at: [0, 0, 4], radius: 0.5 });
    return [1, 5].map((time) => targeter.act(scene, { ...frame, time }).target);
  };
  assert.deepEqual([kept().at(-1), kept({ preset: "mmo" }).at(-1)], [null, 2]);
});

test("zones, tiers, priorities and detectors are the game's own", () => {
  const [[scene, frame], targeter] = [arena(), new Targeter()];
  const order = (more) => targeter.chart(scene, { ...frame, ...more }).order.map((stop) => stop.candidate.id);
  const screen = {
    kind: "polygon",
    corners: [
      [0, 0],
      [1, 0],
      [1, 1],
      [0, 1],
    ],
    order: "priority",
  };
  targeter.setSettings({ tab: [{ kind: "custom", key: 5 }, screen] });
  assert.deepEqual(order({ detector: (key, { id }) => key === 5 && id === 1, priority: (id) => id }), [1, 3, 2]);
  assert.deepEqual(
    order({ detector: () => false, priority: (id) => -id, tier: (id) => (id === 1 ? -1 : 0) }),
    [2, 3, 1],
  );
  targeter.setSettings({});
  assert.deepEqual(order({}), [2, 1, 3]);
  assert.ok(targeter.chart(scene, frame).zones[0].floor.length > 3);
});

test("a low wall hides most of someone, cuts the cone, and can be moved away", () => {
  const scene = new Scene();
  scene.insert(7, { at: [0, 0.9, -10], radius: 0.3, halfAxis: [0, 0.6, 0] });
  scene.insertOccluder(1, Mesh.cuboid([-3, 0, -9.2], [3, 1.3, -9]));
  const guard = { from: [0, 1.7, 0], dir: [0, 0, -1], vision: { cones: [{ halfAngle: 10, range: 20 }] } };
  const rat = { ...guard, from: [0, 0.1, -8] };
  const [seen, ...others] = scene.see([rat, guard]);
  assert.deepEqual([seen.observer, seen.id, seen.exposure < 0.5, others], [1, 7, true, []]);
  const { unseen, occluder } = scene.verdict(rat, 7);
  assert.deepEqual([unseen, occluder, scene.verdicts(guard)[0].unseen], ["hidden", 1, null]);
  near(Math.min(...scene.outline(rat).map(([, , z]) => z)), -9, 0.03);
  near(scene.cast([0, 1, 0], [0, 1, -20]).distance, 9);
  assert.deepEqual([...scene.blockedMany([0, 1, 0, 0, 1, -20, 0, 2, 0, 0, 2, -20])], [1, 0]);

  scene.moveOccluder(1, new Matrix4().setPosition(50, 0, 0).elements);
  assert.equal(scene.blocked([0, 1, 0], [0, 1, -20]), false);
  scene.setOccluder(1, new Mesh([-1, 0, -3, 1, 0, -3, 0, 5, -3], new Uint16Array([0, 1, 2])), { layers: 2 });
  assert.deepEqual(
    [1, 2].map((blockers) => scene.cast([0, 1, 0], [0, 1, -20], blockers)?.id),
    [undefined, 1],
  );
});

test("a guard notices, spots, loses and forgets", () => {
  const [scene, awareness] = [new Scene(), new Awareness({ fillTime: 0.5, drainTime: 1 })];
  scene.insert(1, { at: [0, 0, -5], radius: 0.5 });
  const story = [];
  for (let frame = 0; frame < 300; frame++) {
    const guard = { id: 2, from: [0, 0, 0], dir: [0, 0, frame < 90 ? -1 : 1], vision: {} };
    story.push(...awareness.update(scene, frame / 60, [guard]).map((event) => event.kind));
    if (frame === 89) assert.deepEqual([awareness.meter(2, 1).stage, awareness.meters()[0].level], ["spotted", 1]);
  }
  assert.deepEqual(story, ["noticed", "spotted", "lost", "forgotten"]);
  assert.equal(awareness.meter(2, 1), null);
});
