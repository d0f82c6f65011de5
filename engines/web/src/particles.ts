import type { Aim, Positions } from "./types/geometry.js";
import type { Filter, Hit, RuleOrKind } from "./types/picking.js";
import * as abi from "./wasm/abi.js";
import { aimAt, filterAt, pointsFields, ruleAt } from "./wasm/arguments.js";
import { call, copied, defaults, optional, wasm } from "./wasm/runtime.js";

/** Spheres or points in your own arrays. */
export interface Particles {
  positions: Positions;
  /** The numbers from one x to the next. 3 by default. */
  stride?: number;
  /** One radius for all, or one for each. */
  radius?: number;
  radii?: Float32Array | readonly number[];
}

/** Picks with no scene and no index, among things that all move in every frame. The hit's `index` says which. */
export function pickParticles(particles: Particles, aim: Aim, rule?: RuleOrKind, filter?: Filter): Hit | null {
  const { positions, stride, radius, radii } = particles;
  return call(() => {
    const at = abi.writeParticles(defaults(abi.sizeOfParticles, wasm.pw_particles_init), {
      points: pointsFields(positions, "positions", stride),
      radius,
      radii: radii && copied(radii instanceof Float32Array ? radii : Float32Array.from(radii)),
      radiusCount: radii?.length,
    });
    return optional(abi.sizeOfHit, abi.readHit, (hit, count) =>
      wasm.pw_particles_pick(at, aimAt(aim), ruleAt(rule), filterAt(filter), hit, 1, count),
    );
  });
}
