import type { Filter, Rule, RuleOrKind, Scene } from "../index.js";
import { type ThreeAim, zoomOf } from "./focus.js";

/**
 * The rule to use for one aim. Only "visible" forgives a miss of a mesh, so where "screen", "angle" or "offset" finds
 * nothing, "visible" looks as far.
 */
export function ruleFor(scene: Scene, aim: ThreeAim, given: RuleOrKind, filter: Filter): RuleOrKind {
  const rule = (typeof given === "string" ? { kind: given } : given) as Rule;
  if (!("camera" in aim) || (rule?.kind !== "screen" && rule?.kind !== "angle" && rule?.kind !== "offset"))
    return given;
  if (scene.pick(aim, rule, filter)) return given;
  if (rule.kind === "screen") return { kind: "visible", margin: rule.margin, minRadius: rule.minRadius };
  const isParallel = aim.camera.projection[11] === 0;
  const margin = zoomOf(aim.camera) * Math.tan((Math.min(rule.maxAngle ?? 10, 45) * Math.PI) / 180);
  return isParallel ? "visible" : { kind: "visible", margin, minRadius: 0 };
}
