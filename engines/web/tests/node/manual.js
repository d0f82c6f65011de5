import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import * as THREE from "three";
import { path } from "../kit.js";

/** What the samples take as given. */
function surroundings() {
  const getBoundingClientRect = () => ({ left: 0, top: 0, width: 800, height: 600 });
  const mesh = () => new THREE.Mesh(new THREE.BoxGeometry());
  const crate = Object.assign(mesh(), { name: "crate" }).translateZ(-5);
  const domElement = Object.assign(new EventTarget(), { getBoundingClientRect });
  return {
    camera: new THREE.PerspectiveCamera(50, 4 / 3),
    world: new THREE.Scene().add(crate),
    ground: mesh(),
    boss: mesh(),
    sky: mesh(),
    renderer: { domElement, xr: { getController: () => new THREE.Group() }, setAnimationLoop: (frame) => frame() },
    file: new File(["0 0 -5\n1 0 -5\n"], "scan.xyz"),
  };
}

for (const page of ["README.md", "../../docs/web.md"]) {
  test(`the samples in ${page} run, and give what their comments say`, async () => {
    const samples = [...readFileSync(path(page), "utf8").matchAll(/```js\n(.*?)```/gs)].map(([, code]) => code);
    assert.ok(samples.length > 0);
    const program = samples
      .join("\n")
      .replace(/import (\{.*?\}) from (".*?");/g, "var $1 = await load($2);")
      .replace(/^(.*); \/\/ → (.*)$/gm, "assert.deepEqual($1, $2);");
    const given = { ...surroundings(), assert, load: (name) => import(name) };
    await new (async () => {}).constructor(...Object.keys(given), program)(...Object.values(given));
  });
}

test("the package without its file readers stays under 485 KB gzipped", (context) => {
  const shipped = readdirSync(path("dist"), { recursive: true }).filter((name) =>
    /^(?!files).*\.(js|wasm)$/.test(name),
  );
  const size = shipped.reduce(
    (sum, name) => sum + gzipSync(readFileSync(path(`dist/${name}`)), { level: 9 }).length,
    0,
  );
  context.diagnostic(`${size} bytes`);
  assert.ok(shipped.includes("pickwise.wasm") && size <= 485_000, `${size} bytes`);
});
