import { type BatchedMesh, type InstancedMesh, Matrix4, type Texture } from "three";
import type { Subject } from "../results.js";
import { MeshPart, type Piece } from "./mesh.js";
import type { Slot } from "./part.js";

const matrix = new Matrix4();

/** An `InstancedMesh`. */
export class InstancedPart extends MeshPart<InstancedMesh> {
  protected override get count(): number {
    const { count, instanceMatrix } = this.object;
    return instanceMatrix.array?.length ? Math.min(count, instanceMatrix.count) : 0;
  }

  protected override worldAt(instance: number): Matrix4 {
    return matrix.fromArray(this.object.instanceMatrix.array ?? [], 16 * instance).premultiply(this.world);
  }

  protected override stamp(): unknown[] {
    const { count, instanceMatrix } = this.object;
    return [count, instanceMatrix, instanceMatrix.version, ...(super.stamp() ?? [])];
  }

  override isIn(): boolean {
    return true;
  }

  override subjectOf(slot: Slot): Subject {
    return { object: this.object, instanceId: this.instanceOf(slot), batchId: null };
  }
}

/** three.js has no public way to list a batch's instances, or to tell that one has moved. */
export type Batch = BatchedMesh & {
  _instanceInfo: { active: boolean; visible: boolean; geometryIndex: number }[];
  _matricesTexture: Texture & { image: { data: Float32Array } };
};

/** A `BatchedMesh`: a piece for each of its geometries, and a slot for each instance. */
export class BatchedPart extends MeshPart<Batch> {
  /** For each instance, which geometry it draws, or −1. */
  readonly #drawn: number[] = [];
  #redrawn = 0;

  protected override get count(): number {
    return this.#drawn.length;
  }

  protected override get stride(): number {
    return 1;
  }

  protected override pieceAt(slot: number): Piece | undefined {
    return this.pieces[this.#drawn[slot] ?? -1];
  }

  protected override worldAt(instance: number): Matrix4 {
    return matrix.fromArray(this.object._matricesTexture.image.data, 16 * instance).premultiply(this.world);
  }

  protected override stamp(): unknown[] {
    const { _instanceInfo: instances, _matricesTexture: matrices } = this.object;
    this.#drawn.length = instances.length;
    instances.forEach(({ active, visible, geometryIndex }, instance) => {
      const drawn = active && visible ? geometryIndex : -1;
      if (this.#drawn[instance] !== drawn) this.#redrawn++;
      this.#drawn[instance] = drawn;
    });
    return [matrices, matrices.version, instances.length, this.#redrawn];
  }

  protected override divide(): Piece[] {
    const [pieces, look] = [[] as Piece[], this.lookOf()];
    // Hidden instances count too, so that showing them again takes no indexing.
    for (const { active, geometryIndex } of this.object._instanceInfo) {
      const range = active && !pieces[geometryIndex] && this.object.getGeometryRangeAt(geometryIndex);
      if (range && look) pieces[geometryIndex] = this.pieceOf(look, [{ start: range.start, count: range.count }]);
    }
    return pieces;
  }

  override isIn(): boolean {
    return true;
  }

  override subjectOf({ number }: Slot): Subject {
    return { object: this.object, instanceId: number, batchId: number };
  }
}
