import { Object3D } from "three";
import type { ObjectOptions, Part } from "./parts/part.js";

/** An object that was added, with its options. */
export interface Root {
  options: ObjectOptions;
  /** Those of its descendants, which a `cloud` is not for. */
  inherited: ObjectOptions;
  /** Whether it has been in a three.js scene, so that being in none means that it was removed. */
  staged: boolean;
}

/**
 * What the mirror last saw of one object. three.js announces no change, so each query compares: for a still object,
 * that is a small share of what a `Raycaster` spends on it.
 */
export class Node {
  root: Root | null = null;
  part: Part | null = null;
  parent: Node | null = null;
  readonly children: Node[] = [];
  /** The last walk that read it, and the last that found it in a new place. */
  readAt = -1;
  movedAt = -1;
  shown = false;
  staged = false;
  /** What its `raycast` takes out of picking. */
  optsOut: "itself" | "all" | null = null;
  #raycast: unknown = Object3D.prototype.raycast;
  /** Its position, rotation and scale, or the matrix that is set by hand. */
  readonly #pose: number[] = Array.from({ length: 16 }, () => Number.NaN);
  /** Cameras, skins and gizmos do more than compose their matrices, and have to be asked. */
  readonly #isRestless: boolean;

  constructor(readonly object: Object3D) {
    this.#isRestless = object.updateMatrixWorld !== Object3D.prototype.updateMatrixWorld;
  }

  /** Brings the object's world matrix up to date. Its parent has been read in this walk. */
  read(walk: number, parent: Node | null): void {
    const { object } = this;
    if (this.#isRestless || object.pivot) {
      object.updateMatrixWorld(true);
      this.movedAt = walk;
    } else if (this.#hasNewPose() || parent !== this.parent || (parent && parent.movedAt > this.readAt)) {
      if (object.matrixAutoUpdate) object.updateMatrix();
      if (object.matrixWorldAutoUpdate) {
        if (parent) object.matrixWorld.multiplyMatrices(parent.object.matrixWorld, object.matrix);
        else object.matrixWorld.copy(object.matrix);
      }
      this.movedAt = walk;
    }
    if (object.raycast !== this.#raycast) [this.#raycast, this.optsOut] = [object.raycast, optOutOf(object)];
    this.parent = parent;
    this.readAt = walk;
    this.shown = object.visible && (!parent || parent.shown);
    this.staged = parent ? parent.staged : "isScene" in object;
  }

  #hasNewPose(): boolean {
    const { object } = this;
    const old = this.#pose;
    if (!object.matrixAutoUpdate || !object.matrixWorldAutoUpdate) {
      const { elements } = object.matrixWorldAutoUpdate ? object.matrix : object.matrixWorld;
      let isNew = false;
      for (let i = 0; i < 16; i++) {
        isNew ||= old[i] !== elements[i];
        old[i] = elements[i] as number;
      }
      return isNew;
    }
    const { position: at, quaternion: turn, scale } = object;
    const stays = at.x === old[0] && at.y === old[1] && at.z === old[2];
    const keepsTurn = turn.x === old[3] && turn.y === old[4] && turn.z === old[5] && turn.w === old[6];
    if (stays && keepsTurn && scale.x === old[7] && scale.y === old[8] && scale.z === old[9]) return false;
    at.toArray(old, 0);
    turn.toArray(old, 3);
    scale.toArray(old, 7);
    return true;
  }
}

/** Any use of this throws. */
const untouchable = Proxy.revocable({}, {});
untouchable.revoke();

/** A `raycast` that does not look at its arguments can hit nothing. If it answers false, nor can the descendants. */
function optOutOf(object: Object3D): Node["optsOut"] {
  const raycast = object.raycast as ((...given: unknown[]) => unknown) | null;
  if (typeof raycast !== "function") return "itself";
  if (raycast.length > 0) return null;
  try {
    return raycast.call(object, untouchable.proxy, untouchable.proxy) === false ? "all" : "itself";
  } catch {
    return null;
  }
}
