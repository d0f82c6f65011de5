// Clipping planes that only some materials have, applied to geometry.

import { Box3, type Matrix4, type Plane, Vector3 } from "three";
import { STEP, type Steps, type Triangles } from "./triangles.js";

const [centre, half] = [new Vector3(), new Vector3()];

/** What is left is in front of every one of `planes` and, if there are `joint` ones, of at least one of those. */
export class Cut {
  readonly #planes: Plane[];
  readonly #joint: Plane[];

  constructor(planes: readonly Plane[], joint: readonly Plane[]) {
    [this.#planes, this.#joint] = [planes.map((plane) => plane.clone()), joint.map((plane) => plane.clone())];
  }

  equals(planes: readonly Plane[], joint: readonly Plane[]): boolean {
    const match = (a: readonly Plane[], b: readonly Plane[]): boolean =>
      a.length === b.length && a.every((plane, i) => plane.equals(b[i] as Plane));
    return match(planes, this.#planes) && match(joint, this.#joint);
  }

  /** Equal for equal cuts. */
  toJSON(): Plane[][] {
    return [this.#planes, this.#joint];
  }

  keeps(point: Vector3): boolean {
    return this.#passes((plane) => plane.distanceToPoint(point) >= 0);
  }

  /** How much of a box is left. Where that is in doubt, it is "some". */
  leaves(box: Box3): "all" | "some" | "none" {
    box.getCenter(centre);
    box.getSize(half).multiplyScalar(0.5);
    const reach = ({ normal: { x, y, z } }: Plane): number =>
      Math.abs(x) * half.x + Math.abs(y) * half.y + Math.abs(z) * half.z;
    if (this.#passes((plane) => plane.distanceToPoint(centre) >= reach(plane))) return "all";
    return this.#passes((plane) => plane.distanceToPoint(centre) >= -reach(plane)) ? "some" : "none";
  }

  /** What is left of a convex polygon or of a segment, as convex pieces. */
  clip(corners: Vector3[]): Vector3[][] {
    let rest = this.#planes.reduce((polygon, plane) => inFront(polygon, plane, 1), corners);
    const pieces = this.#joint.length === 0 ? [rest] : [];
    for (const plane of this.#joint) {
      pieces.push(inFront(rest, plane, 1));
      rest = inFront(rest, plane, -1);
    }
    return pieces.filter((piece) => piece.length >= corners.length);
  }

  #passes(test: (plane: Plane) => boolean): boolean {
    return this.#planes.every(test) && (this.#joint.length === 0 || this.#joint.some(test));
  }
}

/** Sutherland and Hodgman's clip. Two corners are a segment, which has no edge that closes it. */
function inFront(corners: Vector3[], plane: Plane, sign: number): Vector3[] {
  const kept: Vector3[] = [];
  for (const [i, from] of corners.entries()) {
    const to = corners[(i + 1) % corners.length] as Vector3;
    const [here, there] = [sign * plane.distanceToPoint(from), sign * plane.distanceToPoint(to)];
    if (here >= 0) kept.push(from);
    if (here * there < 0 && (i === 0 || corners.length > 2)) kept.push(from.clone().lerp(to, here / (here - there)));
  }
  return kept;
}

/** The triangles in the world, as a cut leaves them. They keep their front under a mirror, as three.js draws them. */
export function* baked(source: Steps<Triangles>, world: Matrix4, cut: Cut | null): Steps<Triangles> {
  const { vertices: local, indices: given } = yield* source;
  const [point, box] = [new Vector3(), new Box3()];
  const placed = new Float64Array(local.length);
  for (let i = 0; i < local.length; i += 3) {
    point.fromArray(local, i).applyMatrix4(world).toArray(placed, i);
    if (i % STEP === 0 && i > 0) yield;
  }

  const [added, indices, origins] = [[] as number[], [] as number[], [] as number[]];
  const isMirrored = world.determinant() < 0;
  const keep = (triangle: number, a: number, b: number, c: number): void => {
    indices.push(a, isMirrored ? c : b, isMirrored ? b : c);
    origins.push(triangle);
  };
  const corners = [new Vector3(), new Vector3(), new Vector3()];
  for (let i = 0; i < given.length; i += 3) {
    corners.forEach((corner, nth) => {
      corner.fromArray(placed, 3 * (given[i + nth] as number));
    });
    const left = cut?.leaves(box.setFromPoints(corners)) ?? "all";
    if (left === "all") keep(i / 3, given[i] as number, given[i + 1] as number, given[i + 2] as number);
    for (const piece of cut && left === "some" ? cut.clip(corners) : []) {
      const first = (placed.length + added.length) / 3;
      for (const corner of piece) added.push(...corner);
      for (let nth = 2; nth < piece.length; nth++) keep(i / 3, first, first + nth - 1, first + nth);
    }
    if (i % STEP === 0 && i > 0) yield;
  }
  const vertices = new Float64Array(placed.length + added.length);
  vertices.set(placed);
  vertices.set(added, placed.length);
  return { vertices, indices: new Uint32Array(indices), origins: new Uint32Array(origins), box, isIntact: false };
}
