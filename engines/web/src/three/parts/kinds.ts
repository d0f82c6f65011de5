import type { InstancedMesh, Line, Mesh, Points, Sprite } from "three";
import { isReadable } from "../geometry.js";
import { BoxPart, SpritePart } from "./boxes.js";
import { type Batch, BatchedPart, InstancedPart } from "./instances.js";
import { LinePart } from "./line.js";
import { MeshPart } from "./mesh.js";
import { type Drawable, type ObjectOptions, type Part, type Stage, takesPart } from "./part.js";
import { PointsPart } from "./points.js";
import { PosedPart } from "./posed.js";

/** The part for an object that has a geometry, or null if it takes no part in picking. */
export function partFor(stage: Stage, object: Drawable, options: ObjectOptions): Part | null {
  // `TransformControls` drags along a vast unseen plane, and draws guide lines across the whole view.
  const isGuide = "isTransformControlsPlane" in object || "isTransformControlsGizmo" in (object.parent?.parent ?? {});
  const isHandle = isGuide && "tag" in object && object.tag !== "helper";
  if ((isGuide && !isHandle) || !takesPart(object, options)) return null;

  if ("isLine" in object || "isLineSegments2" in object) return new LinePart(stage, object as unknown as Line, options);
  if ("isPoints" in object) return new PointsPart(stage, object as Points, options);
  if ("isSprite" in object) return new SpritePart(stage, object as Sprite, options);
  if (!("isMesh" in object)) return null;

  const mesh = object as Mesh;
  const { geometry } = mesh;
  if ("_instanceInfo" in mesh) return new BatchedPart(stage, mesh as Batch, options);
  if ("isInstancedMesh" in mesh) return new InstancedPart(stage, mesh as InstancedMesh, options);
  const isUnread = (geometry.attributes.position?.count ?? 0) > 0 && !isReadable(geometry);
  if (isUnread || "isBatchedMesh" in mesh || "isInstancedBufferGeometry" in geometry) {
    return new BoxPart(stage, mesh, options);
  }
  return new ("isSkinnedMesh" in mesh || mesh.morphTargetInfluences ? PosedPart : MeshPart)(stage, mesh, options);
}
