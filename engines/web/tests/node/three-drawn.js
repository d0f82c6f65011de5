// What materials, clipping planes and poses do to a pick.

import assert from "node:assert/strict";
import { test } from "node:test";
import * as THREE from "three";
import { TransformControls } from "three/addons/controls/TransformControls.js";
import { LineSegments2 } from "three/addons/lines/LineSegments2.js";
import { near, seeded } from "../kit.js";
import { ball, EXACT, geometryOf, namesAt, pane, placed, stage, stageWith } from "../stage.js";

const plane = (x, y, z, constant) => new THREE.Plane(new THREE.Vector3(x, y, z), constant);

test("a near miss of a rail takes the rail, at a place on it, and not the wall behind", async () => {
  const rail = placed(new THREE.Mesh(new THREE.BoxGeometry(0.04, 6, 0.04)), 0, 0, -10, "rail");
  const { picker, send } = await stage(rail, pane(30, 0, 0, -11, "wall"));
  assert.deepEqual(namesAt(picker, 1003, 1030), ["rail", "wall"]);
  near(picker.pick([1003, 400]).point, [0.02, 2, -9.98], 0.01);
  assert.equal(picker.pick([1003, 500], "ray").object.name, "wall");
  send("move", [1003, 500]);
  assert.equal(picker.hover.object.name, "rail");
});

test("a hit has what an Intersection has, with groups, a draw range and a mirror", async () => {
  const geometry = new THREE.CylinderGeometry(2, 3, 5, 12);
  geometry.setAttribute("uv1", geometry.attributes.uv).setDrawRange(6, 129);
  const sides = [THREE.DoubleSide, THREE.BackSide, THREE.DoubleSide];
  const mesh = placed(
    new THREE.Mesh(
      geometry,
      sides.map((side) => new THREE.MeshBasicMaterial({ side })),
    ),
    0,
    0,
    -10,
  );
  const { picker, camera, world } = await stage(mesh);
  const [random, raycaster, groups] = [seeded(2), new THREE.Raycaster(), new Set()];
  for (let round = 0; round < 200; round++) {
    mesh.rotation.set(6 * random(), 6 * random(), 0);
    mesh.scale.x = round % 2 ? -1.5 : 1;
    const pixel = [880 + 240 * random(), 380 + 240 * random()];
    const pick = picker.pick(pixel, EXACT);
    world.updateMatrixWorld();
    raycaster.setFromCamera(new THREE.Vector2(pixel[0] / 1000 - 1, 1 - pixel[1] / 500), camera);
    const [expected] = raycaster.intersectObject(mesh);
    assert.equal(pick?.faceIndex, expected?.faceIndex);
    if (!expected) continue;
    assert.deepEqual(pick.face, expected.face);
    for (const key of ["point", "uv", "uv1", "distance"]) near(pick[key], expected[key]);
    near(Math.abs(pick.normal.dot(expected.normal)), expected.normal.lengthSq());
    assert.ok(
      pick.normal.dot(pick.face.normal) *
        pick.face.normal.dot(mesh.worldToLocal(camera.position.clone()).sub(mesh.worldToLocal(pick.point))) >
        0,
    );
    groups.add(pick.face.materialIndex);
  }
  assert.equal(groups.size, 3);
});

test("only the faces that are drawn are there", async () => {
  const wall = pane(9, 0, 0, -5, "wall");
  const { picker } = await stage(wall, ball(0, 0, -10, "ball"));
  const both = (side) => {
    wall.material.side = side;
    return [0, Math.PI].flatMap((turn) => {
      wall.rotation.y = turn;
      return namesAt(picker, 1000);
    });
  };
  assert.deepEqual(both(THREE.FrontSide), ["wall", "ball"]);
  assert.deepEqual(both(THREE.BackSide), ["ball", "wall"]);
  assert.deepEqual(both(THREE.DoubleSide), ["wall", "wall"]);
});

test("see-through and invisible materials can be picked, and hide nothing", async () => {
  const glass = pane(9, 0, 0, -5, "glass");
  const { picker } = await stage(glass, ball(0, 0, -10, "ball"));
  for (const material of [
    new THREE.MeshBasicMaterial({ transparent: true, opacity: 0.3 }),
    new THREE.MeshBasicMaterial({ visible: false }),
    new THREE.MeshBasicMaterial({ wireframe: true }),
    new THREE.MeshBasicMaterial({ blending: THREE.AdditiveBlending }),
    new THREE.MeshPhysicalMaterial({ transmission: 1 }),
  ]) {
    glass.material = material;
    assert.deepEqual(namesAt(picker, 1000, 1200), ["ball", "glass"]);
  }
  glass.material = new THREE.MeshBasicMaterial({ opacity: 0.3 });
  assert.deepEqual(namesAt(picker, 1000), ["glass"], "opacity counts only with `transparent`");
  picker.add(glass, { blocks: false });
  assert.deepEqual(namesAt(picker, 1000), ["ball"]);
});

test("with no depth test, a thing is on top by its render order, or a backdrop", async () => {
  const [first, second] = ["first", "second"].map((name, i) => pane(2, 0, 0, -10 - i, name, { depthTest: false }));
  const { picker } = await stage(pane(9, 0, 0, -5, "wall"), first, second);
  assert.deepEqual(namesAt(picker, 1000), ["first"]);
  second.renderOrder = Number.POSITIVE_INFINITY;
  assert.deepEqual(namesAt(picker, 1000), ["second"]);
  [first.renderOrder, second.material.depthTest] = [-1, true];
  assert.deepEqual(namesAt(picker, 1000), ["wall"]);
});

test("an empty raycast opts out, and one that is only wrapped does not", async () => {
  const wall = pane(9, 0, 0, -5, "wall").add(pane(1, 3, 0, 1, "child"));
  const { picker } = await stage(wall, ball(0, 0, -10, "ball"));
  const { raycast } = wall;
  for (const [replacement, names] of [
    [() => null, ["ball", "child"]],
    [() => false, ["ball", undefined]],
    [(...given) => raycast.apply(wall, given), ["wall", "child"]],
  ]) {
    wall.raycast = replacement;
    assert.deepEqual(namesAt(picker, 1000, 1375), names);
  }
});

test("the renderer's planes count from its first frame, and a material's only where it clips locally", async () => {
  const wall = pane(9, 0, 0, -5, "wall", { clippingPlanes: [plane(0, -1, 0, 1)] });
  const { picker, world, canvas } = await stage(wall, pane(60, 0, 0, -10, "back"));
  const names = () => namesAt(picker, 800, 1200, [1200, 200]);
  assert.deepEqual(names(), ["wall", "wall", "back"]);
  const renderer = { domElement: canvas, clippingPlanes: [plane(1, 0, 0, 0)], localClippingEnabled: false };
  world.onBeforeRender(renderer, world);
  assert.deepEqual(names(), [undefined, "wall", "wall"]);
  renderer.localClippingEnabled = true;
  renderer.clippingPlanes[0].constant = 3;
  assert.deepEqual(names(), ["wall", "wall", "back"]);
  picker.dispose();
  assert.equal(world.onBeforeRender, THREE.Object3D.prototype.onBeforeRender);
});

test("a material's planes cut its own triangles, lines and points, each alone or where all agree", async () => {
  const clippingPlanes = [plane(1, 0, 0, 0), plane(0, 1, 0, 0)];
  const wall = pane(8, 0, 0, -5, "wall", { clippingPlanes });
  wall.scale.x = -1;
  const { picker, world } = await stage(wall, pane(60, 0, 0, -10, "back"));
  const corners = [
    [1200, 300],
    [800, 300],
    [800, 700],
    [1200, 700],
  ];
  assert.deepEqual(namesAt(picker, ...corners), ["wall", "back", "back", "back"]);
  wall.material.clipIntersection = true;
  assert.deepEqual(namesAt(picker, ...corners), ["wall", "wall", "back", "wall"]);
  const { uv, faceIndex } = picker.pick([800, 700 - 250]);
  near([...uv, faceIndex], [0.75, 0.5625, 1]);
  clippingPlanes[0].constant = 3;
  assert.deepEqual(namesAt(picker, corners[2]), ["wall"]);

  wall.visible = false;
  for (const [Kind, Material] of [
    [THREE.Line, THREE.LineBasicMaterial],
    [THREE.Points, THREE.PointsMaterial],
  ]) {
    const material = new Material({ clippingPlanes: [plane(1, 0, 0, 0)] });
    const thing = placed(new Kind(geometryOf(-2, 0, 0, 2, 0, 0), material), 0, 0, -5, "thing");
    picker.add(thing);
    world.add(thing);
    assert.deepEqual(namesAt(picker, 800, 1200), ["back", "thing"]);
    thing.removeFromParent();
  }
});

test("a wide line is as wide as it is drawn, in pixels at any depth or in world units", async () => {
  const line = placed(new LineSegments2(), 0, 0, 0, "line");
  line.geometry.setPositions([-4, 0, -5, 16, 0, -20]);
  line.material.linewidth = 40;
  const { picker } = await stage(line, pane(200, 0, 0, -30, "wall"));
  const across = (x, ...ys) => namesAt(picker, ...ys.map((y) => [x, 500 + y]));
  for (const x of [800, 1300]) assert.deepEqual(across(x, 18, 34), ["line", "wall"]);
  Object.assign(line.material, { worldUnits: true, linewidth: 2 });
  assert.deepEqual([across(800, 70), across(1300, 70)], [["line"], ["wall"]]);
});

test("morph targets, and positions that change, are picked where they are now", async () => {
  const geometry = new THREE.PlaneGeometry(2, 2);
  geometry.morphAttributes.position = [geometry.clone().translate(8, 0, 0).attributes.position];
  const [morphed, cloth] = [placed(new THREE.Mesh(geometry), 0, 0, -10, "morphed"), pane(2, -8, 0, -10, "cloth")];
  const { picker } = await stage(morphed, cloth);
  assert.deepEqual(namesAt(picker, 1000, 1400, 600), ["morphed", undefined, "cloth"]);
  morphed.morphTargetInfluences[0] = 1;
  cloth.geometry.translate(-4, 0, 0);
  assert.deepEqual(namesAt(picker, 1000, 1400, 600, 400), [undefined, "morphed", undefined, "cloth"]);
  cloth.geometry.attributes.position.setX(0, Number.NaN).needsUpdate = true;
  assert.deepEqual(
    [
      [370, 470],
      [430, 530],
    ].map((pixel) => picker.pick(pixel, EXACT)?.faceIndex),
    [undefined, 1],
  );
});

test("arrays that were freed after their upload do not throw", async () => {
  const free = ({ geometry }) => {
    for (const attribute of [geometry.index, ...Object.values(geometry.attributes)])
      if (attribute) attribute.array = null;
  };
  const [late, early] = [pane(2, 0, 0, -10, "late"), pane(2, 4, 0, -10, "early")];
  const others = [THREE.Points, THREE.Line, THREE.Mesh].map(
    (Kind) => new Kind(geometryOf(0, 5, -9, 1, 5, -9, 1, 6, -9)),
  );
  early.geometry.computeBoundingBox();
  [early, ...others].forEach(free);
  const { picker } = await stage(late, early, ...others);
  free(late);
  late.position.x = -4;
  assert.deepEqual(namesAt(picker, 800, 1000, 1200, [1020, 220]), ["late", undefined, "early", undefined]);
});

test("with TransformControls in the scene, its handles are on top and the rest is picked as before", async () => {
  const box = placed(new THREE.Mesh(new THREE.BoxGeometry(6, 6, 6)), 0, 0, -10, "box");
  const { picker, world, camera } = await stage(box, ball(-8, 0, -10, "ball"));
  const controls = new TransformControls(camera, Object.assign(new EventTarget(), { style: {} }));
  picker.add(world.add(controls.getHelper?.() ?? controls));
  controls.attach(box);
  for (const mode of ["translate", "scale", "rotate"]) {
    controls.setMode(mode);
    controls.axis = "X";
    assert.deepEqual(namesAt(picker, [880, 660], 600, 1800), ["box", "ball", undefined], mode);
    if (mode !== "rotate") assert.deepEqual(namesAt(picker, 1110, [1000, 390]), ["X", "Y"]);
  }
});

test("a rule that goes by centres still forgives a miss of a mesh", async () => {
  for (const rule of [
    { kind: "screen", minRadius: 30 },
    { kind: "angle", maxAngle: 3.4 },
  ]) {
    const { picker, send } = await stageWith({ rule }, ball(0, 0, -10, "ball"));
    assert.deepEqual(namesAt(picker, 1025, 1038), ["ball", undefined]);
    send("move", [1025, 500]);
    assert.equal(picker.hover.object.name, "ball");
  }
});
