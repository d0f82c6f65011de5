// What the playground claims, at 60 frames a second, which a browser without a GPU cannot keep up.

import assert from "node:assert/strict";
import { test } from "node:test";
import { init, Pointer, project, rayAt, Scene } from "pickwise";
import { build } from "rolldown";
import { path } from "../kit.js";

await init();

async function load(name) {
  const paths = { three: import.meta.resolve("three") };
  const input = path(`playground/scenes/${name}.ts`);
  const { output } = await build({ input, external: "three", write: false, output: { paths } });
  return import(`data:text/javascript,${encodeURIComponent(output[0].code)}`);
}

test("Laser: at any tremor that the slider has, the pointer holds a node that is 15 pixels from the next", async () => {
  const [{ network }, { MOST_TREMOR, shake, steadying }] = [await load("laser/network"), await load("laser/tremor")];
  const [{ nodes }, scene] = [network(), new Scene()];
  for (const [id, { at, radius }] of nodes.entries()) scene.insert(id, { at, radius });
  const camera = { eye: [0, 0, 13], lookAt: [0, 0, 0], fov: 45, viewport: [0, 0, 1000, 700] };
  const pixels = nodes.map(({ at }) => project(camera, at));
  const room = ([x, y], id) =>
    Math.min(...pixels.map((other, i) => (i === id ? 99 : Math.hypot(other[0] - x, other[1] - y))));
  const tried = [...pixels.entries()].filter(([id, pixel]) => Math.abs(room(pixel, id) - 16) < 1);
  assert.ok(tried.length > 20);

  for (const degrees of [0.6, MOST_TREMOR / 2, MOST_TREMOR]) {
    const wavering = tried.filter(([id, [x, y]]) => {
      const pointer = new Pointer({ rayRule: { kind: "angle", maxAngle: 3 }, ...steadying(degrees) });
      const hovers = Array.from({ length: 300 }, (_, frame) => {
        const [right, down] = shake((degrees * 700) / 45, frame / 60);
        return pointer.aim(scene, frame / 60, rayAt(camera, [x + right, y + down])).hover?.id;
      });
      return hovers.slice(120).some((hover) => hover !== id);
    });
    assert.deepEqual(wavering, [], `${degrees}°`);
  }
});

test("Stealth: no milder news replaces an alarm, and the gem is no win during one", async () => {
  const { newsOf } = await load("stealth/news");
  const meters = [
    { observer: 0, stage: "spotted" },
    { observer: 1, stage: "noticed" },
  ];
  assert.deepEqual(newsOf(meters, [{ observer: 1, kind: "noticed" }], false), ["Guard 1 spotted you!", true]);
  assert.match(newsOf(meters, [], true)[0], /^Guard 1 spotted you! Shake them off/);
  assert.deepEqual(newsOf(meters.slice(1), [], true), ["You have the gem. Once more?", false]);
});
