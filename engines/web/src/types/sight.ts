import type { Transform, Vec3, Vector } from "./geometry.js";
import type { Id } from "./picking.js";
import type { Vision } from "./settings.js";

/** Where a mesh stands, and what it blocks. */
export interface Occluder {
  transform?: Transform;
  /** It blocks the queries whose `blockers` share a bit with these. 1 by default. */
  layers?: number;
  enabled?: boolean;
  /** The owner whose body this is. It hides nothing of that owner, and nothing from it. */
  bodyOf?: Id;
  /** The share of sight that gets through, from 0 to 1, as for a hedge or smoke. To casts and picks it is solid. */
  transmission?: number;
  /** Whether picks look through it. Set it for a level that is also in the scene as meshes. */
  sightOnly?: boolean;
}

/** Where a segment first meets an occluder. */
export interface CastHit {
  id: Id;
  triangle: number;
  distance: number;
  at: Vec3;
}

/** Someone who looks, at one moment. */
export interface Observer {
  from: Vector;
  dir: Vector;
  vision: Vision;
  up?: Vector;
  /** Who the observer is in the scene: that owner's targets are not seen, and its body hides nothing. */
  owner?: Id;
}

/** An owner that an observer sees. */
export interface Seen {
  /** The observer's position in your list. */
  observer: number;
  id: Id;
  /** The owner's target that shows most, its centre, and how far that is. */
  part: Id;
  at: Vec3;
  distance: number;
  /** A point of it that is in view and not hidden: where to aim. */
  glimpse: Vec3;
  /** The position of the cone that holds `glimpse`, or null when only the near radius does. */
  cone: number | null;
  /** An estimate of the share that shows, above 0 and up to 1. */
  exposure: number;
}

/** Whether an observer sees one owner, and if not, why. */
export interface Verdict {
  id: Id;
  part: Id;
  at: Vec3;
  distance: number;
  /** From the direction of view, in degrees. */
  angle: number;
  /** Where a sight line to draw would end. */
  lineEnd: Vec3;
  exposure: number;
  cone: number | null;
  unseen: "filtered" | "outOfRange" | "outsideCone" | "hidden" | null;
  /** The occluder that hides it. */
  occluder: Id | null;
}

/** How aware one observer is of one owner. */
export interface Meter {
  observer: Id;
  id: Id;
  /** From 0 to 1. */
  level: number;
  stage: "unaware" | "noticed" | "spotted";
  inSight: boolean;
  lastPosition: Vec3;
  lastSeen: number;
}

export interface AwarenessEvent {
  kind: "noticed" | "spotted" | "lost" | "forgotten";
  observer: Id;
  id: Id;
  /** The moment at which the meter passed the threshold. */
  time: number;
  lastPosition: Vec3;
}
