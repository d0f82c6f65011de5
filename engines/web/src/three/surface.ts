import { Matrix3, type Matrix4, type Mesh, Triangle, Vector2, Vector3 } from "three";
import type { Hit } from "../index.js";
import { hasArray, isReadable, type Range, vertexAt } from "./geometry.js";
import type { Pick } from "./results.js";

const [triangle, corner, seen, toWorld] = [new Triangle(), new Vector3(), new Vector3(), new Matrix3()];
const corners = [triangle.a, triangle.b, triangle.c];

/** Gives a pick on a mesh what a `Raycaster` tells of the surface. `start` is the triangle's place in the index. */
export function addSurface(pick: Pick, hit: Hit, world: Matrix4, range: Range, start: number): void {
  const mesh = pick.object as Mesh;
  const { geometry } = mesh;
  pick.faceIndex = Math.floor(start / 3);
  if (!isReadable(geometry)) return;

  const vertices = [0, 1, 2].map((nth) => vertexAt(geometry, start + nth) as number);
  const [a, b, c] = vertices as [number, number, number];
  for (let nth = 0; nth < 3; nth++) mesh.getVertexPosition(vertices[nth] as number, corners[nth] as Vector3);
  pick.face = { a, b, c, normal: triangle.getNormal(new Vector3()), materialIndex: range.materialIndex ?? 0 };
  // The hit's own shares are of another triangle where this one was cut.
  for (const each of corners) each.applyMatrix4(world);
  const shares = triangle.getBarycoord(pick.point, new Vector3()) ?? new Vector3(1, 0, 0);
  pick.barycoord = shares;

  const blend = (name: string): Vector3 | null => {
    const attribute = geometry.attributes[name];
    if (!hasArray(attribute)) return null;
    const sum = new Vector3();
    for (let nth = 0; nth < 3; nth++) {
      sum.addScaledVector(corner.fromBufferAttribute(attribute, vertices[nth] as number), shares.getComponent(nth));
    }
    return sum;
  };
  const [uv, uv1] = [blend("uv"), blend("uv1")];
  pick.uv = uv && new Vector2(uv.x, uv.y);
  pick.uv1 = uv1 && new Vector2(uv1.x, uv1.y);
  // The stored normals are those of the rest pose.
  const isPosed = "isSkinnedMesh" in mesh || mesh.morphTargetInfluences?.some((influence) => influence !== 0);
  pick.normal = (!isPosed && blend("normal")) || pick.face.normal.clone();
  seen.fromArray(hit.normal ?? [0, 0, 0]).applyMatrix3(toWorld.setFromMatrix4(world).transpose());
  if (pick.normal.dot(seen) < 0) pick.normal.negate();
}
