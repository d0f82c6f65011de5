import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { init, Scene } from "pickwise";
import { path } from "../kit.js";

const SHIPPED = path("dist/pickwise.wasm");
const LINKED = path("wasm/target/wasm32-unknown-unknown/small/pickwise_web.wasm");

test("wasm-opt changes no answer, to the last bit", () => {
  const options = { encoding: "utf8", maxBuffer: 1 << 28 };
  const tour = (file) => execFileSync(process.execPath, [path("tests/tour.js"), file], options).split("\n");
  const [shipped, linked] = [tour(SHIPPED), tour(LINKED)];
  assert.ok(linked.filter((line) => line.includes('"id"')).length > 800);
  for (const [number, line] of linked.entries()) assert.equal(shipped[number], line, `answer ${number}`);
});

test("a fault says where it arose, and later calls work", async (context) => {
  // No input makes pickwise panic, so one call is swapped for a free of the wrong size, which the allocator checks.
  const instantiate = WebAssembly.instantiate;
  context.mock.method(WebAssembly, "instantiate", async (...given) => {
    const { exports } = await instantiate(...given);
    return { exports: { ...exports, pw_scene_remove: () => exports.deallocate(exports.allocate(64), 4096) } };
  });
  await init();
  const scene = new Scene();
  scene.insert(1, { at: [0, 0, -5] });
  for (let time = 0; time < 2; time++)
    assert.throws(() => scene.remove(1), { code: "fault", message: /^a fault in pickwise: panicked at \S+\.rs:\d+/ });
  assert.equal(scene.pick({ from: [0, 0, 0], dir: [0, 0, -1] }).id, 1);
});

test("the wasm names its source files, and not where they were built", () => {
  const text = readFileSync(SHIPPED, "latin1");
  assert.ok(text.includes("crates/pickwise/src/") && !text.includes(path("../..")));
});
