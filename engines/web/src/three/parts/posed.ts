import { Box3, type BufferAttribute, Matrix4, type SkinnedMesh, Sphere, Vector3, Vector4 } from "three";
import type { Focus } from "../focus.js";
import { type Attribute, type GeometryWatch, hasArray, isReadable, type Range, same } from "../geometry.js";
import type { Recipe } from "../indexing.js";
import { gather } from "../triangles.js";
import { MeshPart } from "./mesh.js";

const [matrix, moved, box, sphere] = [new Matrix4(), new Box3(), new Box3(), new Sphere()];

/** For each skinned geometry, the bounds at rest of the vertices that each bone pulls on. */
const limbs = new WeakMap<GeometryWatch, { changedAt: number; boxes: Box3[] }>();

/** A mesh with a skin or morph targets. Posing every vertex is costly, so it waits until an aim comes near. */
export class PosedPart extends MeshPart {
  #pose: number[] = [];
  #poses = 0;
  /** Around the pose that the scene has, in the world. */
  readonly #placed = new Box3();

  override get isLazy(): boolean {
    return this.slots.some((slot) => slot.isFilled);
  }

  protected override get source(): string {
    return `${super.source}/${this.object.id}`;
  }

  protected override stamp(): unknown[] {
    const { skeleton, bindMatrixInverse, morphTargetInfluences = [] } = this.object as Partial<SkinnedMesh>;
    const pose = [...morphTargetInfluences, ...(bindMatrixInverse?.elements ?? [])];
    for (const bone of skeleton?.bones ?? []) if (bone) pose.push(...bone.matrixWorld.elements);
    if (!same(pose, this.#pose)) [this.#pose, this.#poses] = [pose, this.#poses + 1];
    return [this.#poses, ...(super.stamp() ?? [])];
  }

  protected override recipeFor(ranges: Range[]): Recipe {
    const [mesh, rest] = [this.object as SkinnedMesh, super.recipeFor(ranges)];
    const { geometry } = mesh;
    const { skinIndex, skinWeight } = geometry.attributes;
    const inputs = [
      ...(geometry.morphAttributes.position ?? []),
      ...(mesh.isSkinnedMesh ? [skinIndex, skinWeight] : []),
    ];
    return {
      ...rest,
      stamp: [...rest.stamp, this.#poses],
      isReadable: () => isReadable(geometry) && inputs.every(hasArray) && (!mesh.isSkinnedMesh || !!mesh.skeleton),
      make: () => gather(geometry, ranges, (vertex, into) => mesh.getVertexPosition(vertex, into)),
    };
  }

  protected override fill(): boolean {
    const isDone = super.fill();
    this.#placed.makeEmpty();
    for (const { indexed } of this.pieces) this.#placed.union(moved.copy(indexed.box).applyMatrix4(this.world));
    return isDone;
  }

  /** Both where it is and where the scene has it count. */
  override isIn(focus: Focus): boolean {
    if (!this.#placed.isEmpty() && focus.holds(this.#placed.getBoundingSphere(sphere))) return true;
    const { skeleton, bindMatrix, bindMatrixInverse } = this.object as SkinnedMesh;
    if (!skeleton) return super.isIn(focus);
    // A skinned vertex is a blend of where its bones put it, so it is inside the box around their moved bounds.
    const boxes = this.#limbs();
    box.makeEmpty();
    skeleton.bones.forEach((bone, i) => {
      const [limb, unbind] = [boxes[i], skeleton.boneInverses[i]];
      if (!bone || !limb || !unbind) return;
      matrix.multiplyMatrices(bindMatrixInverse, bone.matrixWorld).multiply(unbind).multiply(bindMatrix);
      box.union(moved.copy(limb).applyMatrix4(matrix));
    });
    return focus.holds(box.applyMatrix4(this.world).getBoundingSphere(sphere));
  }

  #limbs(): Box3[] {
    const { geometry, changedAt } = this.geometry;
    let known = limbs.get(this.geometry);
    if (known?.changedAt !== changedAt) known = { changedAt, boxes: limbsOf(geometry.attributes) };
    limbs.set(this.geometry, known);
    return known.boxes;
  }
}

function limbsOf({ position, skinIndex, skinWeight }: Partial<Record<string, Attribute>>): Box3[] {
  const [boxes, vertex, bones, weights] = [[] as Box3[], new Vector3(), new Vector4(), new Vector4()];
  if (!hasArray(position) || !hasArray(skinIndex) || !hasArray(skinWeight)) return boxes;
  for (let i = 0; i < position.count; i++) {
    vertex.fromBufferAttribute(position, i);
    bones.fromBufferAttribute(skinIndex as BufferAttribute, i);
    weights.fromBufferAttribute(skinWeight as BufferAttribute, i);
    for (let nth = 0; nth < 4; nth++) {
      const bone = bones.getComponent(nth);
      if (weights.getComponent(nth) !== 0) boxes[bone] = (boxes[bone] ?? new Box3()).expandByPoint(vertex);
    }
  }
  return boxes;
}
