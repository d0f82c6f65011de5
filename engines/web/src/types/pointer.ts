import type { Vec3 } from "./geometry.js";
import type { Hit, Id } from "./picking.js";
import type { PointerSettings } from "./settings.js";

/** A kind of pointing device, which stands for the settings that suit it. */
export type PointerPreset = NonNullable<PointerSettings["preset"]>;

/** A "leave" follows each "enter", and a "release" or a "cancel" each "press". A press that dragged is no "click". */
export type PointerEventKind = "enter" | "leave" | "press" | "release" | "click" | "drag" | "cancel";

/** A pointer's state after a call, and the events that led there. */
export interface PointerReport {
  /** What to highlight. Its `owner` is the id that events name. */
  hover: Hit | null;
  /** What is held pressed, or what this call released. */
  picked: Hit | null;
  /** The best thing of another owner than the hover's. */
  runnerUp: Hit | null;
  /** How clearly the hover beats the runner-up, from 0 to 1. */
  sureness: number;
  /** Progress toward a click by dwell, from 0 to 1. */
  dwell: number;
  dragging: boolean;
  /** The aim after steadying and the learned offset. */
  ray: { from: Vec3; dir: Vec3 } | null;
  events: { kind: PointerEventKind; id: Id }[];
}
