// Generated from the core's settings by scripts/generate. Do not edit.

import type { Zone } from "./targeting.js";

/** The weighted angle, for lasers and for most things in 3D. */
export interface Angle {
  kind: "angle";
  /** How much distance counts, from 0 to 4. At 0 the smallest angle wins. @default 1 */
  distancePower?: number;
  /** The largest angle that qualifies, in degrees, up to 180. @default 10 */
  maxAngle?: number;
  /** How much easier each world unit of size makes a target. 0 or more. @default 0 */
  sizeBonus?: number;
  /** Whether shapes that the ray touches come first, nearest first. @default true */
  directHit?: boolean;
  /** The part of a shape that the angle is taken to. @default "centre" */
  measure?: "centre" | "rim";
}

/** The point nearest the ray, for raw coordinates. */
export interface Offset {
  kind: "offset";
  /** How much the rule leans toward the eye, from 0 to 4. @default 0.25 */
  distancePower?: number;
  /** The largest angle that qualifies, in degrees, up to 90. @default 8.11 */
  maxAngle?: number;
  /** Whether shapes that the ray touches come first, nearest first. @default false */
  directHit?: boolean;
}

/** The exact ray cast. */
export interface RayCast {
  kind: "ray";
  /** The radius of a ball that every shape is grown by, in world units. Above 0, points can be hit too. @default 0 */
  inflate?: number;
}

/** The nearest centre on screen, for mice and fingers. */
export interface Screen {
  kind: "screen";
  /** How far outside a shape's outline the pointer may be, in logical pixels. @default 15 */
  margin?: number;
  /** The radius of the smallest zone around a centre, in logical pixels. @default 40 */
  minRadius?: number;
  /** Whether shapes under the pointer come first, nearest first. @default false */
  directHit?: boolean;
}

/** The nearest point on screen of the frontmost surface, for scans. */
export interface Surface {
  kind: "surface";
  /** How far from the pointer to look, in logical pixels. It should span the gaps between a surface's points. @default 8 */
  radius?: number;
  /** How thick a surface is, in multiples of the world length that `radius` has at its depth. @default 4 */
  slab?: number;
}

/** What shows and was most likely meant, for any scene. */
export interface Visible {
  kind: "visible";
  /** How far people miss with this device, in logical pixels. @default 2 */
  spread?: number;
  /** How far from a thing the pointer may be, in logical pixels. @default 15 */
  margin?: number;
  /** A thing whose radius on screen is under this many logical pixels can be picked from that far from its centre. @default 40 */
  minRadius?: number;
  /** How much small things are favoured. At 0, what the ray meets wins. @default 0.33 */
  smallBonus?: number;
  /** How many logical pixels past a thing's rim a miss is measured, on toward its centre. People aim a laser or a hand at the middle of a small thing, so a graze of its rim may be luck. What shows through a chink of under a quarter of this, and is not under the pointer, may be missed. @default 0 */
  centrePull?: number;
}

export type Rule = Angle | Offset | RayCast | Screen | Surface | Visible;

/** How a candidate fared. */
export type Outcome = "picked" | "outscored" | "afterDirectHit" | "disabled" | "otherLayer" | "skipped" | "otherClass" | "outOfRange" | "clipped" | "behind" | "pastFar" | "outsideCone" | "offScreen" | "missed" | "behindSurface" | "vetoed" | "hidden" | "cutAway";

/** How a pointer behaves. Angles are in degrees; for an aim by pixel, a degree is 40 logical pixels. */
export interface PointerSettings {
  /** The settings to start from. The defaults below are those of the first. */
  preset?: "laser" | "mouse" | "touch" | "hand" | "gaze";
  /** Ranks things when the aim is a ray. */
  rayRule?: Rule | Rule["kind"];
  /** Ranks things when the aim is a camera's pixel. */
  pixelRule?: Rule | Rule["kind"];
  /** Under a rule with `directHit`, a touch on a target whose radius spans fewer degrees than this may be luck, and yields to one with a better score that shows beside it; 0 turns that off. @default 3 */
  grazeRadius?: number;
  /** Whether the aim is steadied by the 1€ filter. @default true */
  smoothing?: boolean;
  /** The filter's cutoff at rest, in hertz, above 0. Lower is steadier. @default 0.25 */
  minCutoff?: number;
  /** The hertz that the cutoff gains for each degree a second. Higher lags less. @default 0.35 */
  speedGain?: number;
  /** How far past a border the aim must go to change the hover, in degrees. Less is used among crowded things. @default 0.3 */
  stickiness?: number;
  /** The seconds over which moving along with a thing builds up in its favour; 0 turns that off. @default 0.2 */
  followTime?: number;
  /** The longest sudden move that a press looks back past, in seconds, up to 0.3; 0 turns that off. @default 0.12 */
  lookBack?: number;
  /** The largest sudden move that a press looks back past, in degrees. @default 6 */
  maxJerk?: number;
  /** How far the aim must move while pressed to make a drag, in degrees. @default 3 */
  dragThreshold?: number;
  /** The seconds of hovering that click without a button; 0 turns that off. @default 0 */
  dwell?: number;
  /** The seconds for which a hover or a press outlives lost tracking. @default 0.3 */
  grace?: number;
  /** The largest steady offset that is learned, in degrees, up to 30; 0 turns learning off. @default 5 */
  maxOffset?: number;
}

/** How targeting feels. */
export interface TargetingSettings {
  /** The settings to start from. The defaults below are those of the first. */
  preset?: "lockOn" | "mmo";
  /** The zones of `next` and `previous`. */
  tab?: readonly Zone[];
  /** The zones of `left` and `right`, which are crossed in the order of their places on screen. */
  scan?: readonly Zone[];
  /** Whether a scan goes on from one edge of the screen at the other. @default false */
  wrap?: boolean;
  /** Whether a lap stays in the highest tier on screen. @default false */
  topTierOnly?: boolean;
  /** Seconds without a step after which a lap or a scan starts afresh. @default 5 */
  pause?: number;
  /** Degrees of camera turn, up to 180, after which a scan starts afresh and a lap re-sorts those not yet met. @default 30 */
  turn?: number;
  /** Whether each call works out what `next` would take. @default true */
  softTarget?: boolean;
  /** Targets this near the player are eligible off screen too, in world units. 0 turns that off. @default 0 */
  offScreenRange?: number;
  /** Seconds that the target may stay ineligible before it is lost. @default 3 */
  grace?: number;
  /** Whether a target is kept for as long as it is only off screen. @default false */
  keepOffScreen?: boolean;
  /** Whether a target is kept for as long as it is only hidden. @default false */
  keepHidden?: boolean;
  /** Whether the lock moves on to the next target when its own is removed. @default false */
  advance?: boolean;
  /** Where sight lines start. @default "camera" */
  lookFrom?: "camera" | "player";
  /** How far above the player's position their sight lines start, in world units. @default 1.6 */
  eyeHeight?: number;
  /** How far the stick must be pushed to flick, from 0 to 1. @default 0.35 */
  deadZone?: number;
  /** How far to each side of the stick's direction a flick looks, in degrees up to 90. @default 60 */
  flickAngle?: number;
  /** The radius of the circle around a click that touches nothing, in logical pixels. @default 24 */
  clickRadius?: number;
  /** How far beyond that a click may reach, in logical pixels from the cursor. None for the whole screen. */
  clickReach?: number;
  /** Whether the highest tier wins among the targets that a click touches, in place of the one in front. @default false */
  clickByTier?: boolean;
  /** Whether a click that reaches nothing drops the target. @default false */
  clickClears?: boolean;
  /** The width of the indicator's ring, as a multiple of the diagonal of the target's footprint. @default 1.1 */
  ringScale?: number;
  /** The gap under the indicator's arrow, as a share of the diagonal of the target's bounds. @default 0.15 */
  arrowGap?: number;
  /** How far inside the viewport the mark for a target off screen stays, in logical pixels. @default 32 */
  edgeMargin?: number;
}

/** What to snap to, and from how far. */
export interface Snap {
  /** How far from the pointer to look, in logical pixels. @default 12 */
  radius?: number;
  /** A fold of more than this many degrees is an edge. A rim always is. @default 10 */
  crease?: number;
  /** Whether to snap to where edges end or meet at an angle. @default true */
  vertex?: boolean;
  /** Whether to snap to the middle of a straight edge. @default true */
  midpoint?: boolean;
  /** Whether to snap to anywhere on an edge. @default true */
  edge?: boolean;
  /** Whether to snap to anywhere on a face. @default true */
  face?: boolean;
}

/** One field of view. */
export interface Cone {
  /** Degrees from the direction of view to the edge, from 0 to 180. @default 60 */
  halfAngle?: number;
  /** Degrees above and below the direction of view, from 0 to 90. With it, `halfAngle` limits only the turn to the left and right; without it the cone is round. */
  verticalHalfAngle?: number;
  /** How far it reaches from the eye, which may be infinite. @default 20 */
  range?: number;
  /** How fast awareness fills in this cone, above 0: less than 1 for the periphery. @default 1 */
  weight?: number;
}

/** The eyesight of one kind of observer. */
export interface Vision {
  /** Up to eight cones, such as a long narrow one for focus and a short wide one for the periphery. */
  cones?: readonly Cone[];
  /** Anything this close is in view in every direction, though walls still hide it. @default 0 */
  nearRadius?: number;
  /** How much of a target has to be in view. @default "shape" */
  test?: "centre" | "shape" | "any";
  /** The layers of the targets that count. @default ~0 */
  layers?: number;
  /** The layers of the occluders that block. @default ~0 */
  blockers?: number;
}

/** How the outline of a field of view is traced. */
export interface Outline {
  /** The most degrees between two rays, from 0.01 to 45. More are cast at the edges of occluders. @default 1 */
  step?: number;
  /** How far the outline may stray from a corner or a wall, as a share of the range, from 1e-6 to 1. @default 0.001 */
  tolerance?: number;
  /** How far below the eye the corners are put once the walls have cut them: the eye's height, for the floor. @default 0 */
  drop?: number;
}

/** How quickly observers catch on and calm down. */
export interface AwarenessSettings {
  /** Seconds to fill the meter at best: all of the owner showing, close by, straight ahead, with a factor of 1. @default 1 */
  fillTime?: number;
  /** The share of that pace which is left at the end of a cone's range, from 0 to 1. @default 0.25 */
  farRate?: number;
  /** The share of that pace which is left at the edge of a cone, from 0 to 1. @default 0.4 */
  edgeRate?: number;
  /** Seconds out of sight before the meter starts to drain. @default 1 */
  holdTime?: number;
  /** Seconds to drain a full meter. @default 4 */
  drainTime?: number;
  /** The level at which a filling meter makes an owner noticed, above 0 and up to 1. @default 0.25 */
  noticeAt?: number;
  /** The level at which a draining meter makes a spotted owner lost, from 0 to below 1. @default 0.5 */
  loseAt?: number;
  /** The most casts in one update, 1 or more. Pairs then take turns, and each keeps its last result meanwhile. */
  budget?: number;
}

/** How much aim assist helps. Angles are in degrees. */
export interface AssistSettings {
  /** What the player's menu sets, from 0 for no help to 1 for the most. @default 0.75 */
  strength?: number;
  /** How near the crosshair must be to a part of a target that shows, in degrees. @default 6 */
  reach?: number;
  /** The share of the stick's turn that is taken away over a target. @default 0.6 */
  slowdown?: number;
  /** The share of a target's motion that is added to a stick that goes with it. Other input gets half as much. @default 0.95 */
  follow?: number;
  /** The most degrees by which a shot is bent to hit. @default 2 */
  bend?: number;
  /** The most degrees from which the aim snaps to a target on aiming down sights. 0 turns that off. @default 0 */
  snap?: number;
  /** Whether the world is left-handed, as Unity's and Unreal's are. That decides which way is right. @default false */
  leftHanded?: boolean;
}
