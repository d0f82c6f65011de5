import type { PointerSettings, Vec2 } from "pickwise";

export const MOST_TREMOR = 2;

/** A simulated tremor, in degrees: a quick shake on a slow drift. */
export function shake(degrees: number, time: number): Vec2 {
  const wave = (phase: number): number =>
    0.45 * Math.sin(53 * time + phase) + 0.35 * Math.sin(31 * time + 2 * phase) + 0.3 * Math.sin(7 * time + 3 * phase);
  return [degrees * wave(0.3), degrees * wave(1.9)];
}

/** The preset takes a quick shake for a move. A shakier hand needs more steadying, and pays for it in lag. */
export function steadying(degrees: number): PointerSettings {
  return { speedGain: Number((0.35 / (1 + 40 * degrees ** 2)).toPrecision(1)) };
}
