import assert from "node:assert/strict";
import { test } from "node:test";
import { createPicker } from "pickwise/three";
import * as THREE from "three";
import { near } from "../kit.js";
import { ball, EXACT, geometryOf, MIDDLE, namesAt, pane, placed, stage } from "../stage.js";

test("a snap finds the corners, midpoints and edges that show", async () => {
  const box = placed(new THREE.Mesh(new THREE.BoxGeometry(4, 4, 4)), 0, 0, -12);
  const { picker, world } = await stage(box);
  const snaps = [
    [1096, 403],
    [1003, 404],
    [1050, 404],
    [1050, 450],
  ].map((pixel) => picker.snap(pixel));
  assert.deepEqual(
    snaps.map(({ kind }) => kind),
    ["vertex", "midpoint", "edge", "face"],
  );
  near(
    snaps.flatMap(({ point }) => [...point]),
    [2, 2, -10, 0, 2, -10, 1, 2, -10, 1, 1, -10],
  );
  assert.ok(snaps[0].object === box && snaps[2].ends[0].distanceTo(snaps[2].ends[1]) === 4);
  assert.equal(picker.snap([1096, 403], { vertex: false, edge: false }).kind, "face");

  const wall = pane(9, 0, 0, -5);
  world.add(wall);
  picker.add(wall, { pickable: false, blocks: true });
  assert.equal(picker.snap([1096, 403]), null);
});

test("a selection takes objects and instances: touched, wholly held, or only those that show", async () => {
  const materials = [THREE.FrontSide, THREE.DoubleSide].map((side) => new THREE.MeshBasicMaterial({ side }));
  const bar = placed(
    new THREE.Mesh(new THREE.BoxGeometry(8, 1, 1), [...materials, ...materials, ...materials]),
    4,
    3,
    -10,
    "bar",
  );
  const row = placed(new THREE.InstancedMesh(new THREE.BoxGeometry(), materials[0], 3), 0, -3, -10, "row");
  for (let i = 0; i < 3; i++) row.setMatrixAt(i, new THREE.Matrix4().setPosition(8 * (i - 1), 0, 0));
  const dots = placed(new THREE.Points(geometryOf(9, 0, 0, 3, 0, 0, -3, 0, 0)), 0, 0, -10, "dots");
  const { picker } = await stage(bar, row, dots, pane(1, 0, 0, -5, "wall"), ball(0, 0, -10, "behind"));
  const rectangle = [
    [800, 300],
    [1200, 700],
  ];
  const taken = (options) =>
    picker
      .select({ rectangle }, options)
      .map(({ object, instanceId, indices }) => `${object.name}${instanceId ?? indices ?? ""}`)
      .sort();
  assert.deepEqual(taken(), ["bar", "behind", "dots1,2", "row1", "wall"]);
  assert.deepEqual(taken({ enclosed: true }), ["behind", "dots1,2", "row1", "wall"]);
  assert.deepEqual(taken({ front: true }), ["bar", "dots1,2", "row1", "wall"]);
});

test("a large mesh is indexed off this thread, and is then hit where a Raycaster hits it", async () => {
  const knot = () => placed(new THREE.Mesh(new THREE.TorusKnotGeometry(3, 1, 400, 50)), 0, 0, -10, "knot");
  const [group, late] = [new THREE.Group(), knot()];
  const { picker, camera } = await stage(group, placed(knot(), -14, 0, -10, "first"));
  assert.deepEqual(namesAt(picker, [300, 430]), ["first"], "createPicker waits for it");
  group.add(late);
  assert.equal(picker.pick([1100, 500]), null);
  await picker.ready();
  const raycaster = new THREE.Raycaster();
  const faces = Array.from({ length: 12 }, (_, i) => {
    const x = 803 + 35 * i;
    raycaster.setFromCamera(new THREE.Vector2(x / 1000 - 1, 0.01), camera);
    return [picker.pick([x, 495], EXACT)?.faceIndex, raycaster.intersectObject(late)[0]?.faceIndex];
  });
  assert.ok(faces.filter(([face]) => face > 0).length > 4);
  for (const [face, expected] of faces) assert.equal(face, expected);
});

test("of thousands of meshes that were just added, the one under the pointer is there at once", async () => {
  const [group, geometry] = [new THREE.Group(), new THREE.BoxGeometry(0.1, 0.1, 0.1)];
  const { picker } = await stage(group);
  for (let i = 0; i < 5000; i++) group.add(placed(new THREE.Mesh(geometry), -8 - i / 1000, 0, -10, "crowd"));
  group.add(ball(0, 0, -10, "last"));
  assert.deepEqual(namesAt(picker, 1000), ["last"]);
  await picker.ready();
  assert.equal(picker.select({ circle: MIDDLE, radius: 900 }).length, 5001);
});

test("a move by a parent, by a matrix or to another parent needs no call", async () => {
  const [thing, left, right] = [
    pane(1, 0, 0, 0, "thing"),
    placed(new THREE.Group(), -4, 0, -10),
    placed(new THREE.Group(), 4, 0, -10),
  ];
  const { picker, world } = await stage(thing);
  const place = () => [600, 800, 1200, 1400].filter((x) => picker.pick([x, 500]));
  world.add(left.add(thing), right);
  assert.deepEqual(place(), [800]);
  left.position.x = -8;
  assert.deepEqual(place(), [600]);
  right.add(thing);
  assert.deepEqual(place(), [1200]);
  thing.matrixAutoUpdate = false;
  thing.matrix.setPosition(4, 0, 0);
  assert.deepEqual(place(), [1400]);
});

test("a mistake in the options is refused by name", async () => {
  const { picker, camera, canvas, world } = await stage(ball(0, 0, -10));
  for (const [options, message] of [
    [{ canvas }, /`camera` must be a three.js camera/],
    [{ camera }, /`canvas` must be the renderer's/],
    [{ camera, canvas, scene: world }, /`scene` is no field of PickerOptions, which has .*`objects`/],
    [{ camera, canvas, objects: world }, /`objects` must be an array/],
    [{ camera, canvas, objects: [undefined] }, /`object` must be an Object3D/],
    [{ camera, canvas, rule: "cone" }, /must be one of .*"visible"/],
  ]) {
    await assert.rejects(createPicker(options), { code: "invalid", message });
  }
  assert.throws(() => picker.on("clik", () => {}), /must be one of .*"click"/);
  assert.throws(() => picker.add(world, { wieght: 2 }), /`wieght` is no field/);
});
