import assert from "node:assert/strict";
import { test } from "node:test";
import * as THREE from "three";
import { near } from "../kit.js";
import { ball, geometryOf, MIDDLE, placed, stage } from "../stage.js";

const finger = (pointerId, more) => ({ pointerType: "touch", pointerId, isPrimary: pointerId === 2, ...more });

test("a near miss hovers and clicks; a drag, a pinch or another button does not click", async () => {
  const { send, heard } = await stage(ball(0, 0, -10, "a"));
  for (const type of ["move", "down", "up"]) send(type, [1020, 500]);
  assert.deepEqual(heard(), ["enter a", "click a"]);

  for (const [type, x] of [
    ["down", 1000],
    ["move", 1030],
    ["move", 1000],
    ["up", 1000],
  ])
    send(type, [x, 500]);
  for (const type of ["down", "up"]) send(type, MIDDLE, { button: 2 });
  assert.deepEqual(heard(), ["drag a"]);

  for (const [type, x] of [
    ["down", 100],
    ["up", 101],
    ["down", 100],
    ["up", 130],
  ])
    send(type, [x, 500]);
  assert.deepEqual(heard(), ["leave a", "miss"]);

  send("down", MIDDLE, finger(2));
  send("down", [1200, 500], finger(3));
  send("up", MIDDLE, finger(2));
  assert.deepEqual(heard(), ["enter a", "cancel a", "leave a"]);
});

test("a click is heard though camera controls on an outer element capture the pointer", async () => {
  const { send, heard } = await stage(ball(0, 0, -10, "a"));
  send("down", MIDDLE);
  send("leave", MIDDLE);
  send("up", MIDDLE, { outside: true });
  assert.deepEqual(heard(), ["enter a", "click a", "leave a"]);
  send("enter", MIDDLE);
  assert.deepEqual(heard(), ["enter a"]);

  for (const type of ["down", "leave"]) send(type, MIDDLE);
  for (const type of ["move", "up"]) send(type, [1030, 500], { outside: true });
  assert.deepEqual(heard(), ["drag a", "leave a"]);
});

test("a second button, or a release that never came, cancels the press", async () => {
  for (const news of [{ button: 2, buttons: 3 }, { buttons: 0 }]) {
    const { send, heard } = await stage(ball(0, 0, -10, "a"));
    send("down", MIDDLE);
    send("move", MIDDLE, news);
    send("up", MIDDLE, { button: 2 });
    assert.deepEqual(heard(), ["enter a", "cancel a", "leave a", "enter a"]);
  }
});

test("a thumb that rests elsewhere, a palm, or a mouse that leaves spoils no tap", async () => {
  const { send, heard } = await stage(ball(0, 0, -10, "a"));
  send("down", [-50, 0], finger(2, { outside: true }));
  send("down", MIDDLE, finger(3));
  send("leave", [0, 0]);
  for (const type of ["up", "leave"]) send(type, MIDDLE, finger(3));
  assert.deepEqual(heard(), ["enter a", "click a", "leave a"]);

  const pen = { pointerType: "pen", pointerId: 9 };
  send("down", MIDDLE, pen);
  for (const type of ["down", "cancel", "leave"]) send(type, [1500, 900], finger(2));
  send("up", MIDDLE, pen);
  assert.deepEqual(heard(), ["enter a", "click a"]);
});

test("the hover is gone as soon as its object is", async () => {
  const [root, child] = [ball(0, 0, -10), ball(4, 0, -10)];
  const { picker, send } = await stage(root, new THREE.Group().add(child));
  for (const [object, x, remove] of [
    [root, 1000, () => picker.remove(root)],
    [child, 1200, () => child.removeFromParent()],
  ]) {
    send("move", [x, 500]);
    assert.ok(picker.hover.object === object);
    remove();
    assert.equal(picker.hover, null);
  }
});

test("a tile that was just removed is never reported, even while it is pressed or being built", async () => {
  const tile = (name, count) =>
    placed(
      new THREE.Points(
        new THREE.BufferGeometry().setAttribute("position", new THREE.BufferAttribute(new Float32Array(3 * count), 3)),
      ),
      0,
      0,
      -10,
      name,
    );
  const [root, child, tiles] = [tile("root", 1), tile("child", 1), new THREE.Group()];
  const { picker, send, heard } = await stage(root, tiles);
  for (const pressed of [root, child]) {
    send("down", MIDDLE);
    pressed.removeFromParent();
    send("up", MIDDLE);
    assert.deepEqual(
      heard(),
      ["enter", "cancel", "leave"].map((name) => `${name} ${pressed.name}`),
    );
    if (pressed === root) tiles.add(child);
  }

  const [kept, dropped] = [tile("kept", 300_000), tile("dropped", 300_000)];
  tiles.add(dropped, kept);
  assert.equal(picker.pick(MIDDLE), null, "both are still in their workers");
  tiles.remove(dropped);
  await picker.ready();
  assert.equal(picker.pick(MIDDLE).object.name, "kept");
});

test("a controller is a laser, and a listener may dispose of the picker", async () => {
  const { picker, heard } = await stage(ball(10, 0.3, 0, "a"));
  const controller = new THREE.Group();
  controller.rotation.y = -Math.PI / 2;
  const laser = picker.addLaser(controller, { grace: 0 });
  picker.update();
  near(laser.curve(8).at(-1), [10, 0.25, 0], 0.01);
  for (const type of ["selectstart", "select", "selectend"]) controller.dispatchEvent({ type });
  controller.visible = false;
  picker.update();
  assert.deepEqual([heard(), laser.hover], [["enter a", "click a", "leave a"], null]);

  controller.visible = true;
  picker.on("enter", () => picker.dispose());
  for (const type of ["selectstart", "select", "selectend"]) controller.dispatchEvent({ type });
  assert.deepEqual(heard(), ["enter a"]);
  assert.throws(() => picker.update(), /disposed/);
});

test("a laser does not pick its own beam, which another laser can", async () => {
  const [left, right] = [placed(new THREE.Group(), 2, 0, 2), new THREE.Group()];
  right.add(placed(new THREE.Line(geometryOf(0, 0, 0, 0, 0, -5)), 0, 0, 0, "beam"));
  left.rotation.y = 0.5;
  const { picker } = await stage(left, right, ball(0.3, 0, -10, "a"));
  const lasers = [left, right].map((controller) => picker.addLaser(controller));
  picker.update();
  assert.deepEqual(
    lasers.map((laser) => laser.hover.object.name),
    ["beam", "a"],
  );
});

test("a WebXR select that was cancelled does not click", async () => {
  const { picker, heard } = await stage(ball(0, 0, -10, "a"));
  const controller = new THREE.Group();
  picker.addLaser(controller);
  for (const type of ["selectstart", "selectend"]) controller.dispatchEvent({ type });
  assert.deepEqual(heard(), ["enter a", "cancel a", "leave a"]);
});

test("under pointer lock, on the canvas or on the body, the mouse aims at the crosshair", async () => {
  const { canvas, send, heard } = await stage(ball(0, 0, -10, "a"), ball(-8, 0, -10, "b"));
  const lock = (element) => {
    Object.assign(canvas.ownerDocument, { pointerLockElement: element }).dispatchEvent(new Event("pointerlockchange"));
  };
  for (const [element, outside] of [
    [canvas, false],
    [{ contains: (other) => other === canvas }, true],
  ]) {
    lock(element);
    for (const type of ["move", "down", "up"]) send(type, [600, 500], { outside });
    lock(null);
    assert.deepEqual(heard(), ["enter a", "click a", "leave a"]);
  }
});
