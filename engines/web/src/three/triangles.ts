// Copies a geometry's triangles out of three.js, in steps that a large one can spread over frames.

import { Box3, type BufferGeometry, Vector3 } from "three";
import type { Attribute, Range } from "./geometry.js";

/** Work that yields whenever it may be paused. */
export type Steps<T> = Generator<void, T>;

/** The numbers that are copied between two pauses. */
export const STEP = 3 << 14;

export interface Triangles {
  vertices: Float64Array;
  indices: Uint32Array;
  box: Box3;
  /** After a cut, the triangle that each one came from. */
  origins: Uint32Array | null;
  /** Whether `indices` are the geometry's own, so that the same ones will hold for other positions. */
  isIntact: boolean;
}

/** Puts a vertex's position in `into`. */
export type Locate = (vertex: number, into: Vector3) => unknown;

export const trianglesIn = (ranges: readonly Range[]): number =>
  ranges.reduce((sum, { count }) => sum + Math.floor(count / 3), 0);

/** The range that holds the nth triangle of several, and where that triangle starts in the geometry's index. */
export function findTriangle(ranges: readonly Range[], nth: number): [Range, number] | null {
  let rest = nth;
  for (const range of ranges) {
    if (rest < trianglesIn([range])) return [range, range.start + 3 * rest];
    rest -= trianglesIn([range]);
  }
  return null;
}

/** The triangles in some ranges of a readable geometry. One that has a corner that is not finite is made empty. */
export function* gather(geometry: BufferGeometry, ranges: readonly Range[], locate?: Locate): Steps<Triangles> {
  const [positions, { index }] = [geometry.attributes.position as Attribute, geometry];
  const indices = new Uint32Array(3 * trianglesIn(ranges));
  let [filled, first, last] = [0, positions.count, -1];
  for (const { start, count } of ranges) {
    for (let place = start, end = start + count - (count % 3); place < end; place++) {
      const vertex = index ? index.getX(place) : place;
      if (vertex < first) first = vertex;
      if (vertex > last && vertex < positions.count) last = vertex;
      indices[filled++] = vertex;
      if (filled % STEP === 0) yield;
    }
  }

  // A batch's geometries share one buffer, so only the span in use is copied.
  const count = Math.max(0, last + 1 - first);
  const [vertices, isSound] = [new Float64Array(3 * Math.max(1, count)), new Uint8Array(count)];
  const [point, box] = [new Vector3(), new Box3()];
  for (let nth = 0; nth < count; nth++) {
    if (locate) locate(first + nth, point);
    else point.fromBufferAttribute(positions, first + nth);
    if (positions.itemSize < 3) point.z = 0;
    if (point.lengthSq() < 1e76) {
      isSound[nth] = 1;
      point.toArray(vertices, 3 * nth);
      box.expandByPoint(point);
    }
    if ((3 * nth + 3) % STEP === 0) yield;
  }

  let isIntact = true;
  for (let i = 0; i < indices.length; i += 3) {
    let isWhole = true;
    for (let corner = i; corner < i + 3; corner++) {
      const vertex = (indices[corner] as number) - first;
      isWhole &&= isSound[vertex] === 1;
      indices[corner] = vertex;
    }
    if (!isWhole) indices.fill(0, i, i + 3);
    isIntact &&= isWhole;
    if ((i + 3) % STEP === 0) yield;
  }
  return { vertices, indices, box, origins: null, isIntact };
}
