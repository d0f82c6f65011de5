// Prints the answers of the wasm file that is named to many random questions.

import { readFileSync } from "node:fs";
import { Awareness, Cloud, init, Mesh, Pointer, pickParticles, Scene, Targeter } from "pickwise";
import { seeded } from "./kit.js";

await init(readFileSync(process.argv[2]));
const random = seeded(5);
const say = (answer) => console.log(JSON.stringify(answer));
const vector = (reach) => [0, 1, 2].map(() => reach * (2 * random() - 1));
// Whole numbers make ties, zeros and rays along an axis.
const place = () => (random() < 0.3 ? vector(3).map((part) => 5 * Math.round(part)) : vector(20));
const shapes = [
  () => ({}),
  () => ({ radius: random() }),
  () => ({ radius: random(), halfAxis: vector(1) }),
  () => ({ halfExtents: vector(1).map(Math.abs), rotation: [...vector(1), 1] }),
];

const scene = new Scene();
const points = Float64Array.from(Array.from({ length: 20_000 }, place).flat());
scene.insertCloud(5000, new Cloud(points));
scene.insertOccluder(1, new Mesh(Array.from({ length: 200 }, place).flatMap(triangleAt)));
scene.insertMesh(5001, new Mesh(Array.from({ length: 200 }, place).flatMap(triangleAt)));
for (let id = 0; id < 1000; id++) {
  scene.insert(id, { at: place(), weight: 0.5 + random(), owner: id - (id % 7 === 1), ...shapes[id % 4]() });
}

function triangleAt(centre) {
  return [0, 1, 2].flatMap(() => vector(3).map((part, axis) => part + centre[axis]));
}

const rules = [{ kind: "angle" }, { kind: "angle", measure: "rim", distancePower: 0.3 }, { kind: "offset" }];
rules.push({ kind: "ray", inflate: 0.2 }, { kind: "screen" }, { kind: "surface" }, "visible");
const [pointer, targeter, awareness] = [new Pointer({ preset: "laser" }), new Targeter(), new Awareness()];
for (let round = 0; round < 120; round++) {
  const [time, from, lookAt] = [round / 10, place(), round % 2 ? vector(1) : [0, 0, -100]];
  const camera = { eye: from, lookAt, viewport: [0, 0, 800, 600], height: round % 5 ? undefined : 30 };
  const [pixel, ray] = [[800 * random(), 600 * random()], { from, dir: round % 2 ? vector(1) : [0, 0, -1] }];
  const filter = round % 3 ? {} : { blockers: 1, range: [1, 30], planes: [[...vector(1), 10]] };
  const guard = { id: 1, ...ray, vision: { cones: [{ halfAngle: 50, range: 12 }] } };
  for (const rule of rules) say(scene.top({ camera, pixel }, rule, 3, filter));
  say(scene.snap({ camera, pixel }));
  say(scene.explain(ray, rules[0], 3, filter));
  say(pickParticles({ positions: points }, ray, rules[2]));
  say(scene.select(camera, { circle: pixel, radius: 15 }, { filter }));
  say([scene.cast(from, place()), scene.see(guard), scene.outline(guard), awareness.update(scene, time, [guard])]);
  say([pointer.aim(scene, time, ray), targeter.act(scene, { time, camera, player: from }, "next")]);
  scene.setPositions([round, 999 - round], [...place(), ...place()]);
}
