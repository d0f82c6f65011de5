import { createPicker } from "pickwise/three";
import * as THREE from "three";

export const EXACT = { kind: "ray" };
export const MIDDLE = [1000, 500];

/** The camera is at the origin and looks along −z, and a world unit at a depth of 10 is 50 pixels. */
export const stage = (...objects) => stageWith({}, ...objects);

export async function stageWith(options, ...objects) {
  const world = new THREE.Scene().add(...objects);
  const camera = new THREE.PerspectiveCamera(90, 2, 0.1, 1000);
  const getBoundingClientRect = () => ({ left: 0, top: 0, width: 2000, height: 1000 });
  const canvas = Object.assign(new EventTarget(), { getBoundingClientRect, ownerDocument: new EventTarget() });
  const picker = await createPicker({ camera, canvas, objects, ...options });
  const log = [];
  for (const name of ["enter", "leave", "click", "drag", "cancel", "miss"]) {
    picker.on(name, (event) => log.push(`${name} ${event.object?.name ?? ""}`.trim()));
  }
  let buttons = 0;
  /** As in a browser, the page hears an event first. `outside` sends it to another element than the canvas. */
  const send = (type, [clientX, clientY], { outside, ...more } = {}) => {
    buttons = { down: 1, up: 0 }[type] ?? buttons;
    const mouse = { pointerType: "mouse", pointerId: 1, isPrimary: true, button: type === "move" ? -1 : 0, buttons };
    for (const on of outside ? [canvas.ownerDocument] : [canvas.ownerDocument, canvas]) {
      on.dispatchEvent(Object.assign(new Event(`pointer${type}`), { clientX, clientY, ...mouse, ...more }));
    }
  };
  return { world, camera, canvas, picker, send, heard: () => log.splice(0) };
}

export function placed(object, x, y, z, name = "") {
  object.position.set(x, y, z);
  return Object.assign(object, { name });
}

export const ball = (x, y, z, name) => placed(new THREE.Mesh(new THREE.SphereGeometry(0.05)), x, y, z, name);
export const geometryOf = (...numbers) =>
  new THREE.BufferGeometry().setAttribute("position", new THREE.Float32BufferAttribute(numbers, 3));

/** A square that faces the camera, `size` wide. */
export const pane = (size, x, y, z, name, material = {}) =>
  placed(new THREE.Mesh(new THREE.PlaneGeometry(size, size), new THREE.MeshBasicMaterial(material)), x, y, z, name);

/** The name of what is picked at each pixel. A number is a pixel on the middle row. */
export const namesAt = (picker, ...pixels) =>
  pixels.map((pixel) => picker.pick(typeof pixel === "number" ? [pixel, 500] : pixel)?.object.name);
