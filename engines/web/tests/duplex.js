// The duplex apartment in three.js, and clicks inside it.

import { readFileSync } from "node:fs";
import { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";
import { acceleratedRaycast, MeshBVH } from "three-mesh-bvh";
import { SHARED } from "./kit.js";

/** Gives every mesh a BVH for the `Raycaster`, and lists them. */
export function accelerate(model) {
  const meshes = model.getObjectsByProperty("isMesh", true);
  for (const mesh of meshes) {
    // Building a BVH reorders the index, which the file shares between geometries.
    if (!mesh.geometry.boundsTree) mesh.geometry.setIndex(mesh.geometry.index.clone());
    mesh.geometry.boundsTree ??= new MeshBVH(mesh.geometry);
    mesh.raycast = acceleratedRaycast;
  }
  model.updateMatrixWorld();
  return meshes;
}

export async function duplex() {
  const bytes = new Uint8Array(readFileSync(`${SHARED}/data/levels/duplex_apartment.glb`));
  return (await new GLTFLoader().parseAsync(bytes.buffer, "")).scene;
}

/** Stands the camera anywhere on either floor, looking any way that is roughly level. */
export function standInside(camera, random) {
  camera.position.set(0.7 + 7.4 * random(), random() < 0.5 ? 1.6 : 4.7, 0.7 + 16.4 * random());
  camera.rotation.set(0.8 * (random() - 0.6), 2 * Math.PI * random(), 0, "YXZ");
  camera.updateMatrixWorld();
}
