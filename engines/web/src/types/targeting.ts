import type { Camera, Pixel, Vec2, Vec3, Vector } from "./geometry.js";
import type { Filter, Id } from "./picking.js";

/** A region that a target is in if any part of it touches it, and who comes first there. */
export type Zone = { order?: "distance" | "centre" | "priority" | "leftToRight" } & (
  | {
      /** Within `halfAngle` degrees of the way that the player faces, and within `range` if there is one. */
      kind: "volume";
      halfAngle: number;
      range?: number;
    }
  | {
      /** A polygon on screen. Its corners are offsets from the anchor, in fractions of the viewport. */
      kind: "polygon";
      corners: readonly Pixel[];
      anchor?: "screen" | "cursor" | "player";
    }
  | {
      /** Whatever the frame's `detector` accepts for this key. */
      kind: "custom";
      key: number;
    }
);

/** Someone who can be targeted now. */
export interface TargetingCandidate {
  id: Id;
  at: Vec3;
  pixel: Vec2;
  /** From the player to its nearest part. */
  distance: number;
}

/** The moment of a call. Nothing of it is kept. */
export interface Frame {
  /** In seconds, on any clock that never runs backwards. */
  time: number;
  camera: Camera;
  player: Vector;
  /** The camera's direction by default. */
  facing?: Vector;
  cursor?: Pixel;
  filter?: Filter;
  /** A lap meets higher tiers first, whatever their zones. */
  tier?: (id: Id) => number;
  /** For zones in the order "priority". */
  priority?: (id: Id) => number;
  /** Whether the custom zone with a key holds a target. */
  detector?: (key: number, candidate: TargetingCandidate) => boolean;
}

/** What the player asks for. A flick is the stick's position, x right and y up: send it every frame. */
export type Action =
  | "update"
  | "next"
  | "previous"
  | "left"
  | "right"
  | "nearest"
  | "interact"
  | "use"
  | "clear"
  | { flick: Pixel }
  | { click: Pixel }
  | { set: Id };

export interface TargetingEvent {
  kind: "acquired" | "changed" | "lost" | "interacted" | "entered" | "exited";
  id: Id;
  /** For "changed", the old target. */
  from: Id | null;
  /** For "lost", what ended the lock. */
  why: "cleared" | "removed" | "filtered" | "outOfRange" | "offScreen" | "hidden" | null;
}

/** What one action came to. */
export interface TargetingReport {
  target: Id | null;
  /** What "next" would take now. */
  softTarget: Id | null;
  events: TargetingEvent[];
}

/** Where to draw the marks of a target. */
export interface Indicator {
  id: Id;
  /** The centre of a ring at its foot. */
  ring: Vec3;
  radius: number;
  /** The tip of an arrow that points down at it. */
  arrow: Vec3;
  up: Vec3;
  /** For a target that is off screen, a mark at the screen's edge. */
  edge: { pixel: Vec2; dir: Vec2 } | null;
}

/** The zones of "next" in one frame, and the order of a fresh lap. */
export interface Chart {
  /** Each zone's outline on screen, and for a volume in the world, level with the player. */
  zones: { pixels: Vec2[]; floor: Vec3[] }[];
  order: { candidate: TargetingCandidate; zone: number; tier: number }[];
}
