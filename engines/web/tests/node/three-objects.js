import assert from "node:assert/strict";
import { test } from "node:test";
import { Cloud } from "pickwise";
import * as THREE from "three";
import { LineSegments2 } from "three/addons/lines/LineSegments2.js";
import { near, seeded } from "../kit.js";
import { ball, EXACT, geometryOf, MIDDLE, placed, stage } from "../stage.js";

const INSIDE = new THREE.MeshBasicMaterial({ side: THREE.BackSide });

test("boxes, instances and sprites under moved, stretched and mirrored parents are hit where the Raycaster hits", async () => {
  const random = seeded(3);
  const instances = new THREE.InstancedMesh(new THREE.BoxGeometry(1, 2, 1), new THREE.MeshBasicMaterial(), 20);
  for (let i = 0; i < 20; i++) {
    instances.setMatrixAt(
      i,
      new THREE.Matrix4().makeRotationZ(i).setPosition(8 * random() - 4, 8 * random() - 4, -i / 4),
    );
  }
  const sprite = placed(new THREE.Sprite(new THREE.SpriteMaterial({ rotation: 0.5 })), 3, 0, 3);
  sprite.center.set(0, 0.3);
  sprite.scale.set(3, 2, 1);
  const parent = placed(new THREE.Group(), 0, 0, -12).add(
    instances,
    sprite,
    placed(new THREE.Mesh(new THREE.BoxGeometry(3, 2, 1)), -3, 1, 2),
  );
  const { picker, camera, world } = await stage(parent);

  const [raycaster, kinds] = [new THREE.Raycaster(), new Set()];
  for (const scale of [
    [1, 1, 1],
    [-1.5, 1, 0.5],
  ]) {
    parent.scale.fromArray(scale);
    parent.rotation.y += 0.3;
    world.updateMatrixWorld();
    for (let round = 0; round < 200; round++) {
      const [x, y] = [700 + 600 * random(), 300 + 400 * random()];
      raycaster.setFromCamera(new THREE.Vector2(x / 1000 - 1, 1 - y / 500), camera);
      const [[expected], pick] = [raycaster.intersectObject(parent), picker.pick([x, y], EXACT)];
      assert.ok(pick?.object === expected?.object, `at ${x}, ${y}`);
      if (!expected) continue;
      assert.equal(pick.instanceId, expected.instanceId ?? null);
      near(pick.point, expected.point, 1e-4);
      kinds.add(pick.object);
    }
  }
  assert.equal(kinds.size, 3);
});

test("points follow their parent, their buffer, their index and their draw range", async () => {
  const points = new THREE.Points(geometryOf(2, 0, 0, -4, 0, 0, 0, 2, 0));
  const parent = placed(new THREE.Group(), 0, 0, -10).add(points);
  const { picker } = await stage(parent);
  const at = (x, y) => picker.pick([x, y])?.index;
  assert.equal(at(1100, 500), 0);
  parent.scale.set(-2, 1, 1);
  assert.deepEqual([at(800, 500), at(1400, 500), at(1100, 500)], [0, 1, undefined]);
  parent.rotation.z = Math.PI / 2;
  near(picker.pick([1000, 700]).point, [0, -4, -10]);
  points.geometry.attributes.position.setXYZ(2, 0, 0, 0).needsUpdate = true;
  assert.equal(at(...MIDDLE), 2);
  points.geometry.setIndex([0, 2, 1]).setDrawRange(1, 2);
  assert.deepEqual([at(...MIDDLE), at(1000, 700)], [2, undefined]);
});

test("a long line is picked anywhere along it, and is one thing to the pointer", async () => {
  const corners = [-8, 0, -10, 8, 0, -10, 8, 6, -10, -8, 6, -10];
  for (const [Kind, right, left] of [[THREE.LineSegments], [THREE.Line, 1], [THREE.LineLoop, 1, 3]]) {
    const { picker, send, heard } = await stage(placed(new Kind(geometryOf(...corners)), 0, 0, 0, "line"));
    const indices = [
      [700, 510],
      [1300, 190],
      [1410, 350],
      [590, 350],
    ].map((pixel) => picker.pick(pixel)?.index);
    assert.deepEqual(indices, [0, 2, right, left]);
    for (const y of [510, 190]) send("move", [1000, y]);
    assert.deepEqual(heard(), ["enter line"]);
  }
});

test("what is hidden, on another layer, scaled away or behind a wall is not picked", async () => {
  const thing = ball(0, 0, -10);
  const parent = new THREE.Group().add(thing);
  const { picker, camera, world } = await stage(parent);
  const wall = placed(new THREE.Mesh(new THREE.PlaneGeometry(4, 4)), 9, 0, -5);
  world.add(wall);
  picker.add(wall, { pickable: false, blocks: true });
  const changes = [
    [parent, "visible", false],
    [world, "visible", false],
    [thing.layers, "mask", 2],
    [camera.layers, "mask", 2],
    [wall.position, "x", 0],
    [parent, "scale", null],
  ];
  for (const [holder, key, value] of changes) {
    assert.ok(picker.pick(MIDDLE).object === thing);
    const old = holder[key];
    if (key === "scale") parent.scale.setScalar(0);
    else holder[key] = value;
    assert.equal(picker.pick(MIDDLE), null, key);
    if (key !== "scale") holder[key] = old;
  }
});

test("a small thing is picked through a ring and inside a room", async () => {
  const ring = placed(new THREE.Mesh(new THREE.TorusGeometry(2, 0.2)), 0, 0, -5, "ring");
  const room = placed(new THREE.Mesh(new THREE.BoxGeometry(50, 50, 50), INSIDE), 0, 0, 0, "room");
  const { picker, world } = await stage(ring, room, ball(0.5, 0, -10, "ball"));
  const names = (...xs) => xs.map((x) => picker.pick([x, 500]).object.name);
  assert.deepEqual(names(1029, 1200, 1600), ["ball", "ring", "room"]);
  world.remove(room);
  assert.deepEqual(names(1010, 1170), ["ball", "ring"]);
});

test("a stretched sphere is hit on its surface, and a sphere around the camera hides nothing", async () => {
  const egg = placed(new THREE.Mesh(new THREE.SphereGeometry(1, 64, 32)), 0, 0, -10, "egg");
  egg.scale.set(4, 2, 1);
  const dome = placed(new THREE.Mesh(new THREE.SphereGeometry(100, 64, 32), INSIDE), 0, 0, 0, "dome");
  const { picker } = await stage(egg, dome);
  const [side, corner] = [picker.pick([1150, 500], EXACT), picker.pick([1190, 410], EXACT)];
  assert.deepEqual([side.object.name, corner.object.name], ["egg", "dome"]);
  near(egg.worldToLocal(side.point).length(), 1, 0.01);
  near(corner.distance, 100, 0.5);
});

test("a mesh that is scaled flat can be hit, and blocks", async () => {
  const flat = placed(new THREE.Mesh(new THREE.BoxGeometry()), 0, 0, -5);
  flat.scale.z = 0;
  const { picker } = await stage(flat, ball(0, 0, -10));
  near(picker.pick(MIDDLE).point, [0, 0, -5]);
  picker.add(flat, { pickable: false, blocks: true });
  assert.equal(picker.pick(MIDDLE), null);
});

const LISTS_INSTANCES = { skip: THREE.REVISION < 171 && "a batch is one box in this three.js" };

test("each instance of a batch is picked by its own shape, as it moves, hides and goes", LISTS_INSTANCES, async () => {
  const batch = placed(new THREE.BatchedMesh(8, 2000, 9000, new THREE.MeshBasicMaterial()), 0, 0, -10);
  const [cube, ring] = [new THREE.BoxGeometry(), new THREE.TorusGeometry(2, 0.2)].map((it) => batch.addGeometry(it));
  const move = (id, x) => batch.setMatrixAt(id, new THREE.Matrix4().setPosition(x, 0, 0));
  for (const [place, geometry] of [cube, ring, cube].entries()) move(batch.addInstance(geometry), 6 * (place - 1));
  const { picker } = await stage(batch);
  const at = (...xs) => xs.map((x) => picker.pick([x, 500], EXACT)?.batchId);
  assert.deepEqual(at(700, 1000, 1100, 1300), [0, undefined, 1, 2]);
  move(2, 0);
  batch.setVisibleAt(0, false);
  assert.deepEqual(at(700, 1000, 1100, 1300), [undefined, 2, 1, undefined]);
  batch.deleteInstance(2).setGeometryIdAt(1, cube);
  assert.deepEqual(at(1000, 1100), [1, undefined]);
});

test("a skinned mesh follows its bones", async () => {
  const geometry = new THREE.BoxGeometry(1, 2, 1);
  const { count } = geometry.attributes.position;
  const each = (value) => Array.from({ length: count }, (_, i) => [value(i), 0, 0, 0]).flat();
  const isTop = (i) => Number(geometry.attributes.position.getY(i) > 0);
  geometry.setAttribute("skinIndex", new THREE.Uint16BufferAttribute(each(isTop), 4));
  geometry.setAttribute(
    "skinWeight",
    new THREE.Float32BufferAttribute(
      each(() => 1),
      4,
    ),
  );
  const [hips, head] = [new THREE.Bone(), placed(new THREE.Bone(), 0, 1, 0)];
  const body = placed(new THREE.SkinnedMesh(geometry), 0, 0, -10).add(hips.add(head));
  body.updateMatrixWorld();
  body.bind(new THREE.Skeleton([hips, head]));
  const { picker } = await stage(body);
  const hits = () => [MIDDLE, [1200, 500], [1200, 350]].map((pixel) => picker.pick(pixel, EXACT) !== null);
  assert.deepEqual(hits(), [true, false, false]);
  hips.position.x = 4;
  assert.deepEqual(hits(), [false, true, false]);
  head.position.y = 4;
  assert.deepEqual(hits(), [false, true, true]);
  head.position.x = 4;
  assert.deepEqual(
    [
      [1370, 330],
      [1370, 520],
    ].map((pixel) => picker.pick(pixel, EXACT) !== null),
    [true, false],
  );
  assert.equal(body.boundingBox, null, "the Raycaster would cull by it");
});

test("what a shader lays out is its stated bounds, and what is only on the GPU is passed over", async () => {
  const text = placed(new THREE.Mesh(new THREE.InstancedBufferGeometry().copy(new THREE.PlaneGeometry())), 0, 0, -10);
  text.geometry.boundingBox = new THREE.Box3().setFromArray([2, -1, 0, 8, 1, 0]);
  const unread = new THREE.Points();
  unread.geometry.setAttribute("position", new THREE.GLBufferAttribute(null, 5126, 3, 4, 10));
  const { picker } = await stage(text, unread);
  near(picker.pick([1300, 500]).point, [6, 0, -10]);
  assert.equal(picker.pick(MIDDLE), null);
});

test("positions may be interleaved, normalised or half floats", async () => {
  const woven = new THREE.InterleavedBuffer(new Float32Array([9, 0, 0, 0, 9, 0.5, 0, 0]), 4);
  for (const positions of [
    new THREE.InterleavedBufferAttribute(woven, 3, 1),
    new THREE.Int16BufferAttribute([0, 0, 0, 16384, 0, 0], 3, true),
    new THREE.Float16BufferAttribute(6, 3).setX(1, 0.5),
  ]) {
    const points = placed(new THREE.Points(new THREE.BufferGeometry().setAttribute("position", positions)), 0, 0, -1);
    const { picker } = await stage(points);
    near(picker.pick([1250, 500]).point, [0.5, 0, -1], 1e-4);
  }
});

test("a wide line names its segment's first vertex, and ends where its drawing does", async () => {
  const line = new LineSegments2();
  line.geometry.setPositions([-8, 0, -10, 8, 0, -10, -8, 6, -10, 8, 6, -10]);
  const { picker } = await stage(line);
  assert.equal(picker.pick([1300, 190]).index, 2);
  line.geometry.instanceCount = 1;
  assert.deepEqual([picker.pick([1300, 190]), picker.pick([1300, 490]).index], [null, 0]);
});

test("a cloud that is given for some points is not taken for their children", async () => {
  const child = new THREE.Points(geometryOf(4, 0, -10));
  const parent = new THREE.Points(geometryOf(0, 0, -10)).add(child);
  const { picker } = await stage(parent);
  picker.add(parent, { cloud: new Cloud([0, 0, -10]) });
  assert.ok(picker.pick(MIDDLE).object === parent && picker.pick([1200, 500])?.object === child);
});

test("a click does not go through a wall whose box holds the camera, or whose centre is behind it", async () => {
  const room = placed(new THREE.Mesh(new THREE.BoxGeometry(20, 20, 20), INSIDE), 0, 0, 5, "room");
  const floor = placed(new THREE.Mesh(new THREE.BoxGeometry(8, 0.1, 40)), 0, -1, 16, "floor");
  const { picker, send } = await stage(room, floor, ball(0, 0, -10, "outside"), ball(0, -3, -4, "cellar"));
  for (const [pixel, name] of [
    [MIDDLE, "room"],
    [[1000, 875], "floor"],
  ]) {
    send("move", pixel);
    assert.deepEqual([picker.pick(pixel).object.name, picker.hover.object.name], [name, name]);
  }
});
