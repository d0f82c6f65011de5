import type { Plane, Quaternion, Transform, Vec3, Vector } from "./geometry.js";
import type { Outcome, Rule, Surface } from "./settings.js";

/** Your own name for a thing: a whole number from 0 to `Number.MAX_SAFE_INTEGER`. */
export type Id = number;

/** A rule, or the kind of one with its defaults. */
export type RuleOrKind = Rule | Rule["kind"];

/** What targets, meshes and clouds have in common. */
export interface Traits {
  /** Divides the score, so that 2 is twice as easy to pick. 1 by default. */
  weight?: number;
  /** 32 bits for filters. 1 by default. */
  layers?: number;
  /** Things with one owner are one thing to the pointer, targeting and sight. Its own id by default. */
  owner?: Id;
  /** A disabled thing stays in the scene and takes no part in queries. */
  enabled?: boolean;
  /** False for glass and ghosts, which can be picked and hide nothing. */
  hides?: boolean;
  /** A thing of a higher number is drawn on top: no lower one hides it, and at the pointer it beats them. 0 by default. */
  overlay?: number;
}

/** A point; with `radius` a sphere; with `halfAxis` a capsule; or with `halfExtents` a box. */
export interface Target extends Traits {
  /** The centre. */
  at: Vector;
  radius?: number;
  /** From the centre to one end of a capsule's axis. */
  halfAxis?: Vector;
  halfExtents?: Vector;
  /** A box's turn. */
  rotation?: Quaternion;
}

/** The box that holds an object's local bounds under any transform, mirrored or unevenly scaled. */
export interface Bounds extends Traits {
  min: Vector;
  max: Vector;
  transform: Transform;
}

/** Where a cloud stands in a scene. Its points are scaled, then turned, then moved. */
export interface Placement extends Traits {
  at?: Vector;
  rotation?: Quaternion;
  scale?: number;
  /** Any affine transform, in place of the three above. */
  transform?: Transform;
}

/** Which faces of a mesh are there. The front is counter-clockwise, before the transform. */
export type Sides = "both" | "front" | "back";

/** Where a mesh stands in a scene. */
export interface PlacedMesh extends Traits {
  /** It may mirror and shear, but not flatten. */
  transform?: Transform;
  /** "both" by default. */
  sides?: Sides;
}

/** A target, a mesh or one point of a cloud, with its score. */
export interface Hit {
  id: Id;
  owner: Id;
  /** For a cloud, the point's position in your array. */
  index: number | null;
  /** On a mesh, and under "visible", the place on the surface. Otherwise the centre, or a capsule's point nearest the ray. */
  at: Vec3;
  /** From the ray's start to `at`. */
  distance: number;
  /** The lowest wins. */
  score: number;
  /** How far along the ray it first meets the shape: 0 from inside, and null for a miss or a bare point. */
  touch: number | null;
  /** On a mesh, and under "visible", the pixels from the pointer to `at`. */
  gap: number | null;
  /** On a mesh, the triangle, and the share that each of its corners has in `at`. */
  triangle: number | null;
  barycentric: Vec3 | null;
  /** On a surface, its unit normal in the world, on the side that is seen. */
  normal: Vec3 | null;
}

export type SnapKind = "vertex" | "midpoint" | "edge" | "face";

/** A place on a mesh that shows. */
export interface Snapped {
  id: Id;
  owner: Id;
  kind: SnapKind;
  at: Vec3;
  /** From the ray's start, and in pixels from the pointer. */
  distance: number;
  gap: number;
  /** For a midpoint or an edge, the vertices at its two ends. */
  ends: [Vec3, Vec3] | null;
  /** For a face, its unit normal on the side that is seen. */
  normal: Vec3 | null;
}

/** One question to your own physics: is the way between these points clear? */
export interface Sightline {
  from: Vec3;
  to: Vec3;
  /** Who is looked at and who looks. Their own colliders must not block. */
  owner: Id | null;
  observer: Id | null;
  blockers: number;
}

/** Confines a query. It works inside the search, so what it leaves out never hides anything else. */
export interface Filter {
  /** Keeps what shares a bit with this. */
  layers?: number;
  /** The least and most distance to where the ray touches a shape, or else to its nearest part. */
  range?: ArrayLike<number>;
  /** Keeps centres inside the box between these corners. */
  within?: readonly [min: Vector, max: Vector];
  /** Keeps centres that every plane keeps. */
  planes?: readonly Plane[];
  /** Section planes. What any of them cuts away is not picked, snapped to or selected, and hides nothing. */
  clip?: readonly Plane[];
  /** Keeps a cloud's points of these classes. */
  classes?: ArrayLike<number>;
  skip?: ArrayLike<Id>;
  skipOwners?: ArrayLike<Id>;
  /** Leaves out what the occluders on these layers hide. All by default, and 0 looks through walls. */
  blockers?: number;
  /** Your own rule: null to veto a candidate, or a boost of up to `maxBoost` that divides its score. */
  adjust?: (hit: Hit) => number | null;
  /** 1 by default. */
  maxBoost?: number;
  /** Your own physics, in place of the occluders: true when the line is clear. */
  lineOfSight?: (line: Sightline) => boolean;
  /** As `lineOfSight` for cones, outlines and awareness: the share of sight that gets along the line, from 0 to 1. */
  transmission?: (line: Sightline) => number;
}

/** A thing near the aim, with the parts of its score. */
export interface Candidate {
  id: Id;
  index: number | null;
  at: Vec3;
  distance: number;
  /** From the ray, in degrees. */
  angle: number;
  /** From the pointer, if there is a camera. */
  pixels: number | null;
  weight: number;
  size: number;
  touch: number | null;
  score: number | null;
  outcome: Outcome;
  /** The thing, or the occluder, that hides it. */
  hiddenBy: Id | null;
  hiddenByOccluder: Id | null;
}

export interface SelectOptions {
  filter?: Filter;
  /** Takes only what the region wholly holds. */
  enclosed?: boolean;
  /** Takes only what shows: things hide each other, and a cloud's surface hides its far side. */
  front?: boolean | Omit<Surface, "kind">;
}

/** A target, a mesh or one point of a cloud, that a region holds. */
export interface Selected {
  id: Id;
  index: number | null;
}
