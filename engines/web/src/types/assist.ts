import type { Pixel, Ray, ThreeRay, Vec2, Vec3, Vector } from "./geometry.js";
import type { Id } from "./picking.js";

/** What the player does in one frame. */
export interface AssistInput {
  /** In seconds, on any clock that never runs backwards. */
  time: number;
  /** From the camera through the crosshair. */
  ray: Ray | ThreeRay;
  /** What the stick asks for after its dead zone, in degrees a second to the right and up. */
  turn: Pixel;
  /** Whether the player walks, which counts as input while the aiming stick rests. */
  moving?: boolean;
  /** Whether the player aims down sights. The frame in which that starts may snap. */
  aiming?: boolean;
  /** Where the player stands, for a third-person camera. */
  player?: Vector;
}

export interface AssistReport {
  /** The turn to make, in degrees a second to the right and up. */
  turn: Vec2;
  /** The unit direction to fire in. It is the ray's own, unless a small bend makes it hit. */
  shot: Vec3;
  /** The owner that the player is helped to hit, its place nearest the crosshair, and its velocity. */
  target: Id | null;
  at: Vec3 | null;
  velocity: Vec3 | null;
}

/** A projectile, and the target that it is to meet. */
export interface Projectile {
  from: Vector;
  speed: number;
  at: Vector;
  /** The target's. */
  velocity?: Vector;
  gravity?: Vector;
}

export interface Shot {
  dir: Vec3;
  /** The seconds until it meets the target. */
  time: number;
}
