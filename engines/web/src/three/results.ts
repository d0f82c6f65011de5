import type { Face, Object3D, Vector2, Vector3 } from "three";
import type { SnapKind } from "../index.js";

/** An object, or one of its instances. */
export interface Subject {
  object: Object3D;
  /** Which instance of an `InstancedMesh` or a `BatchedMesh`. */
  instanceId: number | null;
  /** Which instance of a `BatchedMesh`. */
  batchId: number | null;
}

/** What was picked. It has the fields of a `Raycaster`'s `Intersection`, with null for those that do not apply. */
export interface Pick extends Subject {
  /** In the world, on the object: where the ray meets it, or for a near miss the nearest place that shows. */
  point: Vector3;
  /** From the ray's start to `point`. */
  distance: number;
  /** The CSS pixels from the pointer to `point`, on a mesh or under the rule "visible". */
  gap: number | null;
  /** Which vertex of `Points`, or the first vertex of a line's segment. */
  index: number | null;
  face: Face | null;
  /** Which triangle of a mesh, or which segment of a `Line2`. */
  faceIndex: number | null;
  barycoord: Vector3 | null;
  /** In the object's own space, on the side that is seen. */
  normal: Vector3 | null;
  uv: Vector2 | null;
  uv1: Vector2 | null;
}

/** A corner, a midpoint, an edge or a face of a mesh. All of it is in the world. */
export interface SnapPoint extends Subject {
  kind: SnapKind;
  point: Vector3;
  distance: number;
  /** For a midpoint or an edge, its two ends. */
  ends: [Vector3, Vector3] | null;
}

/** What a region holds of one object or instance. */
export interface Selection extends Subject {
  /** The vertices of `Points`, or the first vertices of a line's segments. */
  indices: number[] | null;
}
