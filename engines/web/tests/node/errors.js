import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { test } from "node:test";
import { Awareness, Cloud, init, Mesh, PickwiseError, Pointer, Scene, Targeter } from "pickwise";
import { AHEAD, CAMERA, path } from "../kit.js";

assert.throws(() => new Scene(), /await init\(\) first/);
await assert.rejects(init(new Uint8Array(4)), WebAssembly.CompileError);
await init();

test("bad input is refused with its field and cause, and changes nothing", () => {
  const scene = new Scene();
  scene.insert(1, { at: [0, 0, -5] });
  const refusals = [
    [() => scene.insert(1, { at: [0, 0, 0] }), /^id 1 is already taken$/],
    [() => scene.remove(2), /^id 2 is not in the scene$/],
    [() => scene.set(1, { at: [0, NaN, 0] }), /`at`/],
    [() => scene.set(1, { at: [0, 0] }), /`at` must be 3 numbers/],
    [() => scene.set(1, { at: ["1", 0, 0] }), /`at` must be a number, not "1"/],
    [() => scene.set(1, {}), /`at` must be given/],
    [() => scene.set(1, { at: [0, 0, 0], radius: -1 }), /`radius`/],
    [
      () => scene.set(1, { at: [0, 0, 0], half_axis: [0, 1, 0] }),
      /`half_axis` is no field of Target, which has .*`halfAxis`/,
    ],
    [() => scene.insert(1.5, { at: [0, 0, 0] }), /`id` must be a whole number/],
    [() => scene.insert(-1, { at: [0, 0, 0] }), /`id` must be a whole number/],
    [() => scene.pick({ from: [0, 0, 0], dir: [0, 0, 0] }), /`dir`/],
    [() => scene.pick(AHEAD, { kind: "cone" }), /`kind` must be one of "angle", .*"ray"/],
    [() => scene.pick(AHEAD, { kind: "angle", maxAngle: 200 }), /`maxAngle`/],
    [() => scene.pick(AHEAD, { kind: "angle", margin: 3 }), /`margin` is no field of the rule "angle", .*`maxAngle`/],
    [() => scene.pick(AHEAD, "angle", { layer: 1 }), /`layer` is no field of Filter, which has `layers`, `range`/],
    [() => scene.pick(AHEAD, "angle", { clip: [[0, 0, 0, 1]] }), /`clip`/],
    [() => scene.pick([0, 0]), /`aim` must be a ray/],
    [() => scene.pick({ camera: { isCamera: true }, pixel: [0, 0] }), /`cameraOf/],
    [() => scene.insertMesh(2, Mesh.cuboid([0, 0, 0], [1, 1, 1]), { sides: "inside" }), /`sides` must be one of/],
    [() => scene.pick(AHEAD, { kind: "screen" }), /camera/],
    [() => scene.pick({ camera: { viewport: [0, 0, 0, 0] }, pixel: [0, 0] }), /`viewport` is empty/],
    [() => scene.select(CAMERA, { polygon: [[0, 0]] }), /`polygon`/],
    [() => scene.see({ ...AHEAD, vision: { cones: Array(9).fill({}) } }), /`cones` must be at most 8/],
    [() => scene.insertCloud(2, Mesh.cuboid([0, 0, 0], [1, 1, 1])), /`cloud` must be a Cloud/],
    [() => new Cloud([1, 2, 3, 4]), /`positions` must hold whole positions/],
    [() => new Cloud([[1, 2, 3]]), /`positions` must be a number/],
    [() => new Mesh([0, 0, 0], [0, 0, 5]), /`(triangles|indices)`/],
  ];
  for (const [call, message] of refusals) {
    assert.throws(call, PickwiseError, `${call}`);
    assert.throws(call, { message });
  }
  assert.deepEqual([scene.ids(), scene.pick(AHEAD).at], [[1], [0, 0, -5]]);
});

test("use after dispose throws", () => {
  const scene = new Scene();
  const uses = [
    [new Scene(), (gone) => gone.pick(AHEAD)],
    [new Scene(), (gone) => new Pointer().aim(gone, 0, AHEAD)],
    [new Cloud([0, 0, 0]), (gone) => scene.insertCloud(1, gone)],
    [Mesh.cuboid([0, 0, 0], [1, 1, 1]), (gone) => scene.insertOccluder(1, gone)],
    [new Pointer(), (gone) => gone.cancel()],
    [new Targeter(), (gone) => gone.onScreen()],
    [new Awareness(), (gone) => gone.meters()],
  ];
  for (const [handle, use] of uses) {
    handle.dispose();
    handle.dispose();
    assert.throws(() => use(handle), { code: "disposed" });
  }
});

test("a callback may throw, query and make memory grow, but not change the scene", () => {
  const scene = new Scene();
  scene.insert(1, { at: [0.1, 0, -5] });
  const aim = { camera: CAMERA, pixel: [1000, 500] };
  const pick = (adjust) => scene.pick(aim, { kind: "screen" }, { adjust });
  assert.throws(() => pick(() => JSON.parse("{")), SyntaxError);
  assert.throws(() => pick(() => scene.remove(1)), { code: "busy" });
  assert.throws(() => pick(() => scene.dispose()), { code: "busy" });
  const hit = pick(() => {
    new Cloud(new Float32Array(900_000)).dispose();
    return scene.pick({ ...aim, camera: { ...CAMERA, lookAt: [0, 0, 1] } }, { kind: "screen" }) ? null : 1;
  });
  assert.deepEqual([hit.id, Math.round(hit.score)], [1, 10]);
  scene.remove(1);
});

test("with 32 MB, what is disposed of is reused, and what does not fit throws", () => {
  const program = `
    import assert from "node:assert/strict";
    import { Cloud, init, Mesh, Scene } from "pickwise";
    await init();
    const scene = new Scene();
    scene.insert(1, { at: [0, 0, -5] });
    const numbers = (count) => Float32Array.from({ length: count }, (_, i) => Math.sin(i));
    const [few, many] = [numbers(600_000), numbers(5_400_000)];
    for (let round = 0; round < 15; round++) new Cloud(few).dispose();
    for (const make of [() => new Cloud(new Float32Array(30e6)), () => new Cloud(many), () => new Mesh(many)]) {
      assert.throws(make, { code: "outOfMemory", message: /memory/ });
    }
    new Cloud(few).dispose();
    console.log(scene.pick({ from: [0, 0, 0], dir: [0, 0, -1] }).id);`;
  const flags = ["--wasm-max-mem-pages=512", "--input-type=module", "--eval", program];
  assert.equal(execFileSync(process.execPath, flags, { cwd: path(""), encoding: "utf8" }).trim(), "1");
});
