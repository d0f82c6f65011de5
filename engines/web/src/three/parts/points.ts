import { type Points, Vector3 } from "three";
import { buildCloud, Cloud } from "../../index.js";
import { drawnOf, isReadable, positionsOf, same, vertexAt } from "../geometry.js";
import { isDrawn, Part, type Slot } from "./part.js";

/** More points than this would hold up a frame, and are indexed in a worker. */
const MANY = 250_000;

/** An index, and what it was built from. */
interface Built {
  cloud: Cloud;
  stamp: unknown[];
  /** Where its first point is in the geometry. */
  start: number;
}

/** `Points`: a cloud, which is built again when its positions change, or the cut that only its material has. */
export class PointsPart extends Part<Points> {
  #built: Built | null = null;
  #building: AbortController | null = null;
  #failed: unknown[] = [];

  protected fill(): boolean {
    const [{ geometry }, look, { cloud }] = [this.object, this.lookOf(), this.options];
    if (!look || !isDrawn(this.world)) {
      this.trim(0);
      return true;
    }
    const stamp = [this.geometry, this.geometry.changedAt, ...(look.cut ? [look.cut, ...this.world.elements] : [])];
    const source = { stamp, start: drawnOf(geometry).start };
    if (cloud && !look.cut) this.#built ??= { cloud, ...source };
    const isStale = !same(stamp, this.#built?.stamp ?? []) && !same(stamp, this.#failed) && isReadable(geometry);
    const isDone = !this.#building && (!isStale || this.#build(source));

    // While new positions are being indexed, the old ones stand in for them.
    if (this.#built) {
      const [slot, placement] = [this.slot(0), { ...this.traitsOf(look), transform: this.world.elements }];
      this.stage.scene[slot.isFilled ? "setCloud" : "insertCloud"](slot.id, this.#built.cloud, placement);
      slot.isFilled = true;
    }
    return isDone;
  }

  override isIn(): boolean {
    return true;
  }

  override indexOf(_: Slot, index: number | null): number | null {
    return vertexAt(this.object.geometry, (this.#built?.start ?? 0) + (index ?? 0));
  }

  override dispose(): void {
    super.dispose();
    this.#building?.abort();
    this.#keep(null);
  }

  #build(source: Omit<Built, "cloud">): boolean {
    const { geometry } = this.object;
    const { count } = drawnOf(geometry);
    if (count <= MANY) {
      if (!this.stage.budget.allows(count / 10)) return false;
      this.#keep({ cloud: new Cloud(this.#positions()), ...source });
      return true;
    }
    this.#building = new AbortController();
    const { signal } = this.#building;
    const work = async (): Promise<void> => {
      try {
        this.#failed = source.stamp;
        if (!isReadable(geometry)) return;
        const cloud = await buildCloud(this.#positions(), { signal });
        if (signal.aborted) return cloud.dispose();
        this.#keep({ cloud, ...source });
        this.#failed = [];
      } finally {
        this.#building = null;
      }
    };
    this.stage.jobs.add(work, signal);
    return false;
  }

  /** A point that is cut away is made not finite, so that the rest keep their index. */
  #positions(): Float32Array | Float64Array {
    const [positions, cut, point] = [positionsOf(this.object.geometry), this.lookOf()?.cut, new Vector3()];
    if (!cut) return positions;
    const left = positions.slice();
    for (let i = 0; i < left.length; i += 3) {
      if (!cut.keeps(point.fromArray(left, i).applyMatrix4(this.world))) left[i] = Number.NaN;
    }
    return left;
  }

  #keep(built: Built | null): void {
    if (this.#built?.cloud !== this.options.cloud) this.#built?.cloud.dispose();
    this.#built = built;
  }
}
