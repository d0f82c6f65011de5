// Each function here writes one argument for the call that is under way, and gives its address.

import { invalid } from "../error.js";
import type { Aim, Camera, Matrices, Plane, Pose, Positions, Ray, Region, ThreeRay, Vec3 } from "../types/geometry.js";
import type { Bounds, Filter, Id, RuleOrKind, SelectOptions, Target } from "../types/picking.js";
import type { Rule, Vision } from "../types/settings.js";
import type { Observer } from "../types/sight.js";
import * as abi from "./abi.js";
import { create } from "./handle.js";
import { check, copied, defaults, depth, lend, room, wasm, zeroed } from "./runtime.js";
import { bytes, choose, get, type Numbers, number, only, put, required, whole } from "./values.js";

export function numbersAt(value: Numbers, name: string, count: number): number {
  const at = room(8 * count);
  put.numbers(at, value, name, count);
  return at;
}

/** An array, with each item put by `write`. */
export function arrayAt<T>(
  items: ArrayLike<T>,
  name: string,
  size: number,
  write: (at: number, item: T) => void,
): number {
  if (typeof items?.length !== "number") throw invalid(name, "must be an array");
  const at = room(size * items.length);
  for (let i = 0; i < items.length; i++) write(at + i * size, items[i] as T);
  return at;
}

export function vectorsAt(items: readonly Numbers[], name: string, count: number): number {
  return arrayAt(items, name, 8 * count, (at, item) => put.numbers(at, item, name, count));
}

function planesAt(planes: readonly Plane[], name: string): number {
  return arrayAt(planes, name, 32, (at, plane) => {
    if (typeof plane !== "object" || !("normal" in required(plane, name)))
      return put.numbers(at, plane as Numbers, name, 4);
    const { normal, constant } = plane as Exclude<Plane, ArrayLike<number>>;
    put.numbers(at, normal, name, 3);
    put.f64(at + 24, constant, name);
  });
}

export function idsAt(ids: ArrayLike<Id>, name: string): number {
  return arrayAt(ids, name, 8, (at, id) => put.u64(at, id, name));
}

export function classesAt(classes: ArrayLike<number>): number {
  if (classes instanceof Uint8Array) return copied(classes);
  return arrayAt(classes, "classes", 1, (at, item) => {
    bytes[at] = whole(item, "classes", 255);
  });
}

/** An array as it is if wasm can take it so, or else its numbers as doubles. */
export function floats(positions: Positions, name: string): Float32Array | Float64Array {
  if (positions instanceof Float32Array || positions instanceof Float64Array) return positions;
  if (typeof positions?.length !== "number") throw invalid(name, "must be a flat array of numbers");
  return Float64Array.from(positions, (value) => number(value, name));
}

export function pointsFields(positions: Positions, name: string, stride = 3): abi.PointsFields {
  const array = floats(positions, name);
  if (whole(stride, "stride", 2 ** 24) < 3) throw invalid("stride", `must be 3 or more, not ${stride}`);
  const [count, rest] = [Math.floor(array.length / stride), array.length % stride];
  if (rest === 1 || rest === 2) throw invalid(name, `must hold whole positions, which ${array.length} numbers do not`);
  return {
    data: copied(array),
    count: rest === 0 ? count : count + 1,
    stride: stride * array.BYTES_PER_ELEMENT,
    scalar: array instanceof Float32Array ? "float" : "double",
  };
}

export function pointsAt(positions: Positions, name: string, stride?: number): number {
  return abi.writePoints(zeroed(abi.sizeOfPoints), pointsFields(positions, name, stride));
}

export function boundsAt(min: Numbers, max: Numbers): number {
  return abi.writeBounds(room(abi.sizeOfBounds), { min: required(min, "min"), max: required(max, "max") });
}

export function targetAt(target: Target | Bounds): number {
  const at = defaults(abi.sizeOfTarget, wasm.pw_target_init);
  if ("min" in required(target, "target")) {
    const { min, max, transform, ...traits } = target as Bounds;
    check(
      wasm.pw_target_from_bounds(
        abi.writeTarget(at, traits),
        boundsAt(min, max),
        numbersAt(transform, "transform", 16),
      ),
    );
    return at;
  }
  const { at: centre, radius, halfAxis, halfExtents } = target as Target;
  required(centre, "at");
  if (halfExtents && (halfAxis || radius != null))
    throw invalid("halfExtents", "makes a box, which has no radius or axis");
  const shape = halfExtents ? "box" : halfAxis ? "capsule" : radius == null ? "point" : "sphere";
  return abi.writeTarget(abi.writeTarget(at, target), { shape });
}

/** A camera for each depth of calls, so that a query in a callback leaves its caller's alone. */
const cameras: number[] = [];
const DEPTHS = { "-1..1": "minusOneToOne", "0..1": "zeroToOne", "1..0": "oneToZero" } as const;

/** What a camera needs of the scene that it is used with. */
interface Upright {
  readonly up: Vec3;
}

/** A pose with no `up` takes the scene's. A view straight along that, such as a plan of a scan, keeps y up on screen. */
function standUp(pose: number, { up }: Upright): void {
  const [eye, lookAt] = [get.vec3(pose + abi.offsetsOfPose.eye), get.vec3(pose + abi.offsetsOfPose.lookAt)];
  const [x, y, z] = [lookAt[0] - eye[0], lookAt[1] - eye[1], lookAt[2] - eye[2]];
  const across = Math.hypot(y * up[2] - z * up[1], z * up[0] - x * up[2], x * up[1] - y * up[0]);
  if (across >= 1e-12 * Math.hypot(x, y, z)) abi.writePose(pose, { up });
}

export function cameraAt(camera: Camera, scene?: Upright): number {
  cameras[depth] ??= create(wasm.pw_camera_new);
  const handle = cameras[depth] as number;
  if ((required(camera, "camera") as { isCamera?: true }).isCamera) {
    throw invalid("camera", "is a three.js camera; give `cameraOf(camera, viewportOf(canvas))` from pickwise/three");
  }
  if ((camera as Matrices).view) {
    only(camera, abi.keysOfMatrices, "Matrices");
    const { view, projection, depth = "-1..1", viewport, scale = 1 } = camera as Matrices;
    if (!DEPTHS[depth]) choose<string>(depth, "depth", Object.keys(DEPTHS));
    check(
      wasm.pw_camera_set_matrices(
        handle,
        numbersAt(view, "view", 16),
        numbersAt(projection, "projection", 16),
        abi.namesOfDepth.indexOf(DEPTHS[depth]),
        numbersAt(viewport, "viewport", 4),
        number(scale, "scale"),
      ),
    );
  } else {
    const { near, far, ...rest } = camera as Pose;
    const pose = abi.writePose(defaults(abi.sizeOfPose, wasm.pw_pose_init), rest);
    if (scene && !rest.up) standUp(pose, scene);
    check(wasm.pw_camera_set_pose(handle, abi.writePose(pose, { nearPlane: near, farPlane: far })));
  }
  return handle;
}

export function rayFields(ray: Ray | ThreeRay): Ray {
  const { origin, direction, from = origin, dir = direction } = ray as Partial<Ray & ThreeRay>;
  return { from: required(from, "from"), dir: required(dir, "dir") };
}

export function aimAt(aim: Aim, scene?: Upright): number {
  const at = zeroed(abi.sizeOfAim);
  if (typeof required(aim, "aim") !== "object" || !("camera" in aim || "from" in aim || "origin" in aim)) {
    throw invalid("aim", "must be a ray with `from` and `dir`, a three.js `Ray`, or a `camera` with a `pixel`");
  }
  if ("camera" in aim) {
    put.u32(at + abi.offsetsOfAim.camera, cameraAt(aim.camera, scene), "camera");
    put.numbers(at + abi.offsetsOfAim.pixel, aim.pixel, "pixel", 2);
  } else {
    const { from, dir } = rayFields(aim);
    put.numbers(at + abi.offsetsOfAim.ray + abi.offsetsOfRay.from, from, "from", 3);
    put.numbers(at + abi.offsetsOfAim.ray + abi.offsetsOfRay.dir, dir, "dir", 3);
  }
  return at;
}

export function ruleAt(rule: RuleOrKind | undefined): number {
  if (rule === undefined) return 0;
  const kind = (typeof rule === "string" ? rule : rule?.kind) as Rule["kind"];
  const at = defaults(abi.sizeOfRule, wasm.pw_rule_init, choose(kind, "kind", abi.namesOfRuleKind));
  if (typeof rule === "string") return at;
  only(rule, abi.kindsOfRule[kind], `the rule "${kind}"`);
  return abi.writeRule(at, rule);
}

export function filterAt(filter: Filter | undefined): number {
  if (!filter) return 0;
  const { range, within, planes, clip, classes, skip, skipOwners, adjust, lineOfSight, transmission, ...plain } =
    filter;
  const at = abi.writeFilter(defaults(abi.sizeOfFilter, wasm.pw_filter_init), plain);
  const add = (fields: abi.FilterFields): number => abi.writeFilter(at, fields);
  if (range) {
    const [minRange, maxRange] = get.vec2(numbersAt(range, "range", 2));
    add({ minRange, maxRange });
  }
  if (within) add({ within: { min: required(within[0], "within"), max: required(within[1], "within") } });
  if (planes) add({ planes: planesAt(planes, "planes"), planeCount: planes.length });
  if (clip) add({ clip: planesAt(clip, "clip"), clipCount: clip.length });
  if (classes) add({ classes: classesAt(classes), classCount: classes.length });
  if (skip) add({ skip: idsAt(skip, "skip"), skipCount: skip.length });
  if (skipOwners) add({ skipOwners: idsAt(skipOwners, "skipOwners"), skipOwnerCount: skipOwners.length });
  if (adjust) {
    const boost = (_: number, hit: number): number => {
      const answer = adjust(abi.readHit(hit));
      return answer === null ? 0 : number(answer, "adjust");
    };
    add({ adjust: wasm.relay_adjust(), adjustContext: lend(boost) });
  }
  if (lineOfSight) {
    const lineOfSightContext = lend((_, line) => (lineOfSight(abi.readSightline(line)) ? 1 : 0));
    add({ lineOfSight: wasm.relay_line_of_sight(), lineOfSightContext });
  }
  if (transmission) {
    const transmissionContext = lend((_, line) => number(transmission(abi.readSightline(line)), "transmission"));
    add({ transmission: wasm.relay_transmission(), transmissionContext });
  }
  return at;
}

export function regionAt(region: Region, options: SelectOptions): number {
  only(options, abi.keysOfSelectOptions, "SelectOptions");
  const { enclosed, front } = options;
  const at = abi.writeRegion(defaults(abi.sizeOfRegion, wasm.pw_region_init), { enclosed, front: !!front });
  if (typeof front === "object" && front) abi.writeRegion(at, { frontRadius: front.radius, frontSlab: front.slab });
  required(region, "region");
  if ("polygon" in region) {
    return abi.writeRegion(at, {
      corners: vectorsAt(region.polygon, "polygon", 2),
      cornerCount: region.polygon.length,
    });
  }
  if ("rectangle" in region) {
    const [from, to] = [required(region.rectangle[0], "rectangle"), required(region.rectangle[1], "rectangle")];
    return abi.writeRegion(at, { kind: "rectangle", from, to });
  }
  if (!region.circle) throw invalid("region", "must have a `polygon`, a `rectangle` or a `circle`");
  return abi.writeRegion(at, { kind: "circle", centre: region.circle, radius: required(region.radius, "radius") });
}

function writeVision(at: number, vision: Vision): void {
  const { cones, ...plain } = required(vision, "vision");
  check(wasm.pw_vision_init(at, abi.sizeOfVision));
  abi.writeVision(at, { ...plain, coneCount: cones?.length });
  const most = (abi.sizeOfVision - abi.offsetsOfVision.cones) / abi.sizeOfCone;
  if (cones && cones.length > most) throw invalid("cones", `must be at most ${most}, not ${cones.length}`);
  for (const [i, cone] of cones?.entries() ?? [])
    abi.writeCone(at + abi.offsetsOfVision.cones + i * abi.sizeOfCone, cone);
}

/** The observers and their visions, each with a count. A vision that several share is written once. */
export function observersAt(observers: readonly (Observer & { id?: Id })[]): [number, number, number, number] {
  const visions = new Map<Vision, number>();
  const at = arrayAt(observers, "observers", abi.sizeOfObserver, (at, observer) => {
    required(required(observer, "observer").from, "from");
    if (!visions.has(observer.vision)) visions.set(observer.vision, visions.size);
    check(wasm.pw_observer_init(at, abi.sizeOfObserver));
    abi.writeObserver(at, { ...observer, vision: visions.get(observer.vision) });
  });
  return [at, observers.length, arrayAt([...visions.keys()], "visions", abi.sizeOfVision, writeVision), visions.size];
}

/** One observer, and its vision. */
export function observerAt(observer: Observer): [number, number] {
  const [at, , vision] = observersAt([observer]);
  return [at, vision];
}
