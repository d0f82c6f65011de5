import { buildCloud } from "pickwise";
import { readFile } from "pickwise/files";
import { createPicker } from "pickwise/three";
import { Mesh, PerspectiveCamera, SphereGeometry } from "three";
import { OrbitControls } from "three/addons/controls/OrbitControls.js";

const canvas = document.querySelector("canvas");
const camera = new PerspectiveCamera(90, 2);
camera.position.z = 10;
const controls = new OrbitControls(camera, canvas);

// They are drawn 10 pixels apart, at (400, 510) and (410, 510) of the page.
const objects = ["middle", "right"].map((name, x) => {
  const ball = Object.assign(new Mesh(new SphereGeometry(0.05)), { name });
  ball.position.x = x;
  return ball;
});

async function start() {
  const picker = await createPicker({ camera, canvas, objects });
  const clicks = [];
  picker.on("click", ({ device, object }) => clicks.push(`${device} ${object.name}`));
  const { positions } = await readFile(new File(["0 0 0\n1 2 3\n"], "two.xyz"));
  return { picker, camera, controls, clicks, bounds: (await buildCloud(positions)).bounds };
}

globalThis.started = start();
