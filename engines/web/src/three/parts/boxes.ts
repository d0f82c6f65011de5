// What a shader lays out, so that there are no triangles to read.

import {
  type BatchedMesh,
  Box3,
  type Camera,
  Matrix4,
  type Mesh,
  Quaternion,
  type Sprite,
  Vector2,
  Vector3,
} from "three";
import type { Hit } from "../../index.js";
import type { ThreeAim } from "../focus.js";
import { isReadable } from "../geometry.js";
import type { Pick } from "../results.js";
import { type Drawable, isDrawn, Part, type Slot } from "./part.js";

const [toWorld, roll, at, size] = [new Matrix4(), new Quaternion(), new Vector3(), new Vector3()];
const TOWARD_VIEWER = new Vector3(0, 0, 1);

/** One box, which a clipping plane of its own takes or leaves whole. */
abstract class OneBox<T extends Drawable> extends Part<T> {
  protected readonly box = new Box3();

  protected putBox(transform: Matrix4, mayHide: boolean): boolean {
    const [look, { min, max }] = [this.lookOf(), this.box];
    const isThere = look && isDrawn(transform) && !this.box.isEmpty() && Number.isFinite(min.distanceTo(max));
    if (!isThere || look.cut?.keeps(this.box.getCenter(at).applyMatrix4(transform)) === false) this.trim(0);
    else {
      const traits = this.traitsOf(look);
      this.put(this.slot(0), { ...traits, hides: traits.hides && mayHide, min, max, transform: transform.elements });
    }
    return true;
  }

  override isIn(): boolean {
    return true;
  }
}

/** A mesh by its stated bounds. They say too little of it to hide anything. */
export class BoxPart extends OneBox<Mesh> {
  protected override stamp(): unknown[] {
    const batch = this.object as BatchedMesh;
    const { geometry } = batch;
    const holder = batch.isBatchedMesh ? batch : geometry;
    if (!holder.boundingBox && isReadable(geometry)) holder.computeBoundingBox();
    if (holder.boundingBox) this.box.copy(holder.boundingBox);
    return [...this.box.min, ...this.box.max];
  }

  protected fill(): boolean {
    return this.putBox(this.world, false);
  }
}

/** A `Sprite`: a flat box that is laid out in the camera's own space, as three.js's shader does it. */
export class SpritePart extends OneBox<Sprite> {
  readonly #view = new Matrix4();
  readonly #transform = new Matrix4();
  #keepsSize = false;

  protected override stamp(camera: Camera): unknown[] {
    const { center, material } = this.object;
    // Like the shader, this knows a perspective by its matrix.
    this.#keepsSize = material.sizeAttenuation === false && camera.projectionMatrix.elements[11] === -1;
    const view = this.#view.copy(camera.matrixWorldInverse);
    return [center.x, center.y, material.rotation, this.#keepsSize, ...view.elements];
  }

  protected fill(): boolean {
    const { center, material } = this.object;
    at.setFromMatrixPosition(this.world).applyMatrix4(this.#view);
    size.setFromMatrixScale(this.world).setZ(0);
    if (this.#keepsSize) size.multiplyScalar(Math.max(0, -at.z));
    // A `ShaderMaterial` has no rotation.
    this.#transform.compose(at, roll.setFromAxisAngle(TOWARD_VIEWER, material.rotation ?? 0), size);
    this.#transform.premultiply(toWorld.copy(this.#view).invert());
    this.box.min.set(-center.x, -center.y, 0);
    this.box.max.set(1 - center.x, 1 - center.y, 0);
    return this.putBox(this.#transform, true);
  }

  override describe(slot: Slot, hit: Hit, aim: () => ThreeAim): Pick {
    const pick = super.describe(slot, hit, aim);
    at.setFromMatrixPosition(this.#transform).subVectors(pick.point, at);
    const share = (axis: number): number => at.dot(size.setFromMatrixColumn(this.#transform, axis)) / size.lengthSq();
    return { ...pick, uv: new Vector2(share(0), share(1)).add(this.object.center) };
  }
}
