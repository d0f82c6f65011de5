// Reads what a geometry draws, and tells when that changes.

import type { BufferAttribute, BufferGeometry, InterleavedBufferAttribute } from "three";

export type Attribute = BufferAttribute | InterleavedBufferAttribute;

const isInterleaved = (attribute: Attribute): attribute is InterleavedBufferAttribute => "data" in attribute;

export function versionOf(attribute: Attribute | null | undefined): number {
  return attribute ? ((attribute as InterleavedBufferAttribute).data ?? attribute).version : -1;
}

/** Not so for a `GLBufferAttribute`, or for an array that was freed after its upload. */
export function hasArray(attribute: Attribute | null | undefined): attribute is Attribute {
  return (attribute?.array?.length ?? 0) > 0;
}

export function isReadable({ attributes, index }: BufferGeometry): boolean {
  return hasArray(attributes.position) && (!index || hasArray(index));
}

export function same(a: ArrayLike<unknown>, b: ArrayLike<unknown>): boolean {
  for (let i = 0; i < a.length; i++) if (!Object.is(a[i], b[i])) return false;
  return a.length === b.length;
}

/** Watches one geometry, for all the objects that share it. Times count the mirror's walks. */
export class GeometryWatch {
  /** When what it draws last changed, and when more did than the positions of its vertices. */
  changedAt = 0;
  reindexedAt = 0;
  #readAt = -1;
  #positions: Attribute | undefined;
  #index: BufferAttribute | null = null;
  #positionsVersion = -1;
  #indexVersion = -1;
  #start = 0;
  #count = 0;

  constructor(readonly geometry: BufferGeometry) {}

  read(walk: number): void {
    if (this.#readAt === walk) return;
    this.#readAt = walk;
    const { attributes, index, drawRange } = this.geometry;
    const positions = attributes.position;
    const isReindexed =
      index !== this.#index || versionOf(index) !== this.#indexVersion || positions?.count !== this.#positions?.count;
    const isMoved = positions !== this.#positions || versionOf(positions) !== this.#positionsVersion;
    if (!isReindexed && !isMoved && drawRange.start === this.#start && drawRange.count === this.#count) return;
    this.changedAt = walk;
    if (isReindexed) this.reindexedAt = walk;
    [this.#positions, this.#positionsVersion] = [positions, versionOf(positions)];
    [this.#index, this.#indexVersion] = [index, versionOf(index)];
    [this.#start, this.#count] = [drawRange.start, drawRange.count];
  }
}

/** A run of a geometry's index, or of its vertices if it has none. */
export interface Range {
  start: number;
  count: number;
  materialIndex?: number | undefined;
}

/** The part of a range that is drawn. */
export function drawnOf({ attributes, index, drawRange }: BufferGeometry, range: Range = drawRange): Range {
  const total = attributes.position ? (index ?? attributes.position).count : 0;
  const start = Math.max(0, drawRange.start, range.start);
  const end = Math.min(total, drawRange.start + drawRange.count, range.start + range.count);
  return { start, count: Math.max(0, end - start), materialIndex: range.materialIndex };
}

/** The vertex at a place in the index. Null if the index has been freed. */
export function vertexAt({ index }: BufferGeometry, place: number): number | null {
  return !index ? place : hasArray(index) ? index.getX(place) : null;
}

/** The positions that a readable geometry draws, in order. Where it can be, this is a view of its own array. */
export function positionsOf(geometry: BufferGeometry): Float32Array | Float64Array {
  const [positions, { index }] = [geometry.attributes.position as Attribute, geometry];
  const { start, count } = drawnOf(geometry);
  const packed = !index && !isInterleaved(positions) && positions.itemSize === 3;
  if (packed && positions.array instanceof Float32Array)
    return positions.array.subarray(3 * start, 3 * (start + count));

  const gathered = new Float32Array(3 * count);
  for (let nth = 0; nth < count; nth++) {
    const i = index ? index.getX(start + nth) : start + nth;
    gathered[3 * nth] = positions.getX(i);
    gathered[3 * nth + 1] = positions.getY(i);
    gathered[3 * nth + 2] = positions.itemSize > 2 ? positions.getZ(i) : 0;
  }
  return gathered;
}
