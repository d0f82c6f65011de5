import { type InstancedBufferGeometry, type Line, type Mesh, Vector3 } from "three";
import type { Hit, Traits } from "../../index.js";
import type { Focus, ThreeAim } from "../focus.js";
import { drawnOf, hasArray, isReadable, positionsOf, versionOf, vertexAt } from "../geometry.js";
import type { Pick } from "../results.js";
import { isDrawn, Part, type Slot } from "./part.js";

const [start, end, nearest] = [new Vector3(), new Vector3(), new Vector3()];

/** The segments that are within this many pixels of the aim are given their width. */
const NEAR = 50;

/** `Line`, `LineLoop`, `LineSegments` and the wide `Line2`: a capsule for each segment, all with one owner. */
export class LinePart extends Part<Line | Mesh> {
  /** Both ends of each segment, in the line's own space. */
  #local: ArrayLike<number> = [];
  /** For each slot, both ends in the world and the segment that it is a part of. */
  #ends: number[] = [];
  #segments: number[] = [];
  #traits: Traits = {};
  #widened: Slot[] = [];

  protected override stamp(): unknown[] | null {
    const { attributes, instanceCount } = this.object.geometry as InstancedBufferGeometry;
    const { instanceStart } = attributes;
    return instanceStart ? [instanceStart, versionOf(instanceStart), instanceCount, ...this.#width] : null;
  }

  protected override prepare(): void {
    const { geometry } = this.object;
    const { instanceStart, instanceEnd } = geometry.attributes;
    if (hasArray(instanceStart) && hasArray(instanceEnd)) {
      const local = new Float64Array(
        6 * Math.min(instanceStart.count, (geometry as InstancedBufferGeometry).instanceCount),
      );
      for (let i = 0; i < local.length; i += 6) {
        start.fromBufferAttribute(instanceStart, i / 6).toArray(local, i);
        end.fromBufferAttribute(instanceEnd, i / 6).toArray(local, i + 3);
      }
      this.#local = local;
    } else if (!instanceStart && isReadable(geometry)) {
      const [positions, step] = [positionsOf(geometry), this.#step];
      const open = step === 1 && !("isLineLoop" in this.object) ? 1 : 0;
      const local = new Float64Array(6 * Math.max(0, Math.floor(positions.length / 3 / step) - open));
      for (let i = 0; i < local.length; i++) {
        local[i] = positions[(3 * step * Math.floor(i / 6) + (i % 6)) % positions.length] as number;
      }
      this.#local = local;
    }
  }

  protected fill(): boolean {
    if (this.next === 0) this.#layOut();
    const [inWorld, inPixels] = this.#width;
    this.trim(this.#segments.length);
    this.stage.aimed[inPixels > 0 ? "add" : "delete"](this);
    for (; this.next < this.#segments.length; this.next++) {
      if (!this.affords(this.next)) return false;
      this.#putSegment(this.slot(this.next), inWorld / 2);
    }
    return true;
  }

  /** A width in pixels is another in the world at each depth, so it is worked out where the aim passes. */
  override aim(focus: Focus | null): void {
    for (const slot of this.#widened.splice(0)) if (this.slots[slot.number] === slot) this.#putSegment(slot, 0);
    const half = this.#width[1] / 2;
    for (const slot of focus ? this.slots : []) {
      this.#read(slot);
      const squared = (focus as Focus).ray.distanceSqToSegment(start, end, undefined, nearest);
      const pixel = (focus as Focus).pixelAt(nearest);
      if (!(squared < ((half + NEAR) * pixel) ** 2)) continue;
      this.#putSegment(slot, half * pixel);
      this.#widened.push(slot);
    }
  }

  override indexOf({ number }: Slot): number | null {
    const { geometry } = this.object;
    const first = (this.#segments[number] ?? 0) * this.#step;
    return geometry.attributes.instanceStart ? first : vertexAt(geometry, drawnOf(geometry).start + first);
  }

  override describe(slot: Slot, hit: Hit, aim: () => ThreeAim): Pick {
    const faceIndex = "isLineSegments2" in this.object ? (this.#segments[slot.number] ?? null) : null;
    return { ...super.describe(slot, hit, aim), faceIndex };
  }

  get #step(): number {
    const line = this.object;
    return "isLineSegments" in line || ("isLineSegments2" in line && !("isLine2" in line)) ? 2 : 1;
  }

  /** One of the two is 0. Plain lines are drawn a pixel wide, whatever their material says. */
  get #width(): [inWorld: number, inPixels: number] {
    const { linewidth = 0, worldUnits } = this.object.material as { linewidth?: number; worldUnits?: boolean };
    const width = "isLineSegments2" in this.object && linewidth > 0 ? linewidth : 0;
    return worldUnits ? [width, 0] : [0, width];
  }

  #layOut(): void {
    const [look, local] = [this.lookOf(), this.#local];
    [this.#ends, this.#segments] = [[], []];
    if (!look || !isDrawn(this.world)) return;
    this.#traits = { ...this.traitsOf(look), owner: this.slot(0).id };
    for (let i = 0; i < local.length; i += 6) {
      const whole = [start.fromArray(local, i), end.fromArray(local, i + 3)];
      if (!(start.applyMatrix4(this.world).lengthSq() + end.applyMatrix4(this.world).lengthSq() < 1e76)) continue;
      for (const piece of look.cut?.clip(whole) ?? [whole]) {
        for (const { x, y, z } of piece) this.#ends.push(x, y, z);
        this.#segments.push(i / 6);
      }
    }
  }

  #read({ number }: Slot): void {
    start.fromArray(this.#ends, 6 * number);
    end.fromArray(this.#ends, 6 * number + 3);
  }

  #putSegment(slot: Slot, radius: number): void {
    this.#read(slot);
    const halfAxis = end.sub(start).multiplyScalar(0.5);
    this.put(slot, { ...this.#traits, at: start.add(halfAxis), halfAxis, radius });
  }
}
