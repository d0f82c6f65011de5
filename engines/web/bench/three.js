// `picker.pick` beside a Raycaster with three-mesh-bvh, and how long indexing holds the thread up.

import assert from "node:assert/strict";
import { createPicker } from "pickwise/three";
import * as THREE from "three";
import { accelerate, duplex, standInside } from "../tests/duplex.js";
import { seeded } from "../tests/kit.js";

const [WIDTH, HEIGHT, ROUNDS] = [1920, 1080, 3];
const getBoundingClientRect = () => ({ left: 0, top: 0, width: WIDTH, height: HEIGHT });
const canvas = Object.assign(new EventTarget(), { getBoundingClientRect });
const camera = new THREE.PerspectiveCamera(60, WIDTH / HEIGHT, 0.01, 1000);
const quantile = (times, share) => times.toSorted((a, b) => a - b)[Math.floor(share * times.length)];

function crowd(count, geometry = new THREE.BoxGeometry()) {
  const [random, group] = [seeded(2), new THREE.Group()];
  for (let i = 0; i < count; i++) {
    const mesh = new THREE.Mesh(geometry.clone(), new THREE.MeshStandardMaterial());
    mesh.position.set(random(), random(), random()).subScalar(0.5).multiplyScalar(100);
    mesh.rotation.set(6 * random(), 6 * random(), 0);
    group.add(mesh);
  }
  return group;
}

function orbit(camera, random) {
  camera.position.setFromSphericalCoords(80, 0.5 + 2 * random(), 6 * random());
  camera.lookAt(0, 0, 0);
  camera.updateMatrixWorld();
}

async function race(name, model, stand, clicks) {
  accelerate(model);
  const picker = await createPicker({ camera, canvas, objects: [model] });
  const raycaster = Object.assign(new THREE.Raycaster(), { firstHitOnly: true });
  const cast = ([x, y]) => {
    raycaster.setFromCamera(new THREE.Vector2((2 * x) / WIDTH - 1, 1 - (2 * y) / HEIGHT), camera);
    return raycaster.intersectObject(model)[0];
  };
  const rows = [(pixel) => picker.pick(pixel), cast].map((pick) => ({ pick, times: [] }));
  for (let round = 0; round <= ROUNDS; round++) {
    for (const { pick, times } of rows) {
      const random = seeded(1);
      for (let click = 0; click < clicks; click++) {
        stand(camera, random);
        const [pixel, start] = [[WIDTH * random(), HEIGHT * random()], performance.now()];
        pick(pixel);
        // The first round warms the compiler up, and checks that an exact ray finds the rival's place.
        if (round > 0) times.push(1000 * (performance.now() - start));
        // A Raycaster also hits what is before the near plane, which is not drawn.
        else if (pick === cast && !(cast(pixel)?.distance < 2 * camera.near))
          assert.ok(Math.abs((picker.pick(pixel, "ray")?.distance ?? 0) - (cast(pixel)?.distance ?? 0)) < 1e-4);
      }
    }
  }
  picker.dispose();
  const [ours, theirs] = rows.map(({ times }) => [0.5, 0.99].map((share) => quantile(times, share)));
  const cells = [...ours, ...theirs].map((time) => `${time.toLocaleString("en", { maximumSignificantDigits: 3 })} µs`);
  console.log(`| ${name} | ${cells.join(" | ")} | ${(theirs[0] / ours[0]).toFixed(1)}× |`);
}

async function index(name, model) {
  const picker = await createPicker({ camera, canvas });
  const start = performance.now();
  let [last, longest] = [start, 0];
  const tick = () => {
    [last, longest] = [performance.now(), Math.max(longest, performance.now() - last)];
  };
  const timer = setInterval(tick, 1);
  await picker.add(model).ready();
  tick();
  clearInterval(timer);
  picker.dispose();
  console.log(`| ${name} | ${((last - start) / 1000).toFixed(2)} s | ${longest.toFixed(0)} ms |`);
}

console.log("| | `picker.pick`, median | 99th percentile | `Raycaster` with a BVH, median | 99th percentile | lead |");
console.log("|---|---|---|---|---|---|");
await race("the duplex", await duplex(), standInside, 1500);
await race("10,000 still meshes", crowd(10_000), orbit, 50);

console.log("\n| indexing | until ready | longest hold-up |\n|---|---|---|");
await index("one mesh of 1 M triangles", new THREE.Mesh(new THREE.TorusKnotGeometry(3, 1, 2000, 250)));
await index("100 meshes of 10,000", crowd(100, new THREE.TorusKnotGeometry(3, 1, 200, 25)));
await index("10,000 meshes of 12", crowd(10_000));
