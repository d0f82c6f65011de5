import type { Cloud } from "./cloud.js";
import { invalid } from "./error.js";
import type { Mesh } from "./mesh.js";
import type { Aim, Camera, Positions, Region, Transform, Vec3, Vector } from "./types/geometry.js";
import type {
  Bounds,
  Candidate,
  Filter,
  Hit,
  Id,
  PlacedMesh,
  Placement,
  RuleOrKind,
  Selected,
  SelectOptions,
  Snapped,
  Target,
} from "./types/picking.js";
import type { Outline, Snap } from "./types/settings.js";
import type { CastHit, Observer, Occluder, Seen, Verdict } from "./types/sight.js";
import * as abi from "./wasm/abi.js";
import {
  aimAt,
  cameraAt,
  filterAt,
  floats,
  idsAt,
  numbersAt,
  observerAt,
  observersAt,
  pointsAt,
  regionAt,
  ruleAt,
  targetAt,
} from "./wasm/arguments.js";
import { create, Handle } from "./wasm/handle.js";
import { call, check, copied, defaults, list, listed, optional, readAll, result, room, wasm } from "./wasm/runtime.js";
import { bits, bytes, choose, get, id64, required, whole, words } from "./wasm/values.js";

const ALL = -1;

/** Everything that can be picked, targeted or seen. The next query sees each edit. */
export class Scene extends Handle {
  #up: Vec3 = [0, 1, 0];

  constructor() {
    super(
      "Scene",
      create((scene) => wasm.pw_scene_new(scene)),
    );
  }

  /** Which way is up, for cones, indicators and cameras that have no `up`. y by default. */
  get up(): Vec3 {
    return [...this.#up];
  }

  set up(up: Vector) {
    call(() => check(wasm.pw_scene_set_up(this.address, numbersAt(up, "up", 3))));
    this.#up = this.#info().up;
  }

  /** The memory that it holds, with its clouds and meshes. */
  get bytes(): number {
    return this.#info().bytes;
  }

  /** Adds a target under a free id. Targets, meshes and clouds share one set of ids. */
  insert(id: Id, target: Target | Bounds): void {
    call(() => check(wasm.pw_scene_insert(this.address, id64(id), targetAt(target))));
  }

  /** Replaces a target. Any hover or lock on it stays. */
  set(id: Id, target: Target | Bounds): void {
    call(() => check(wasm.pw_scene_set(this.address, id64(id), targetAt(target))));
  }

  /** Moves many targets in one call. It is quickest with every id, in the order of {@link ids}. */
  setPositions(ids: ArrayLike<Id>, positions: Positions, stride?: number): void {
    call(() =>
      check(
        wasm.pw_scene_set_positions(
          this.address,
          idsAt(ids, "ids"),
          ids.length,
          pointsAt(positions, "positions", stride),
        ),
      ),
    );
  }

  /** The target with this id, which must be in the scene. */
  target(id: Id): Target & { at: Vec3 } {
    const size = abi.sizeOfTarget;
    const read = call(() =>
      result(size, abi.readTarget, (at) => wasm.pw_scene_target(this.address, id64(id), at, size)),
    );
    const { shape, radius, halfAxis, halfExtents, rotation, owner, ...traits } = read;
    const shapes = { point: {}, sphere: { radius }, capsule: { radius, halfAxis }, box: { halfExtents, rotation } };
    return { ...traits, ...shapes[shape], ...(owner === null ? {} : { owner }) };
  }

  /** Adds a cloud under a free id. The work was done when it was built, so this is instant. */
  insertCloud(id: Id, cloud: Cloud, placement: Placement = {}): void {
    call(() =>
      check(
        wasm.pw_scene_insert_cloud(this.address, id64(id), Handle.addressOf(cloud, "Cloud"), placementAt(placement)),
      ),
    );
  }

  /** Replaces a cloud's place, and its points too unless `cloud` is null. */
  setCloud(id: Id, cloud: Cloud | null, placement: Placement = {}): void {
    call(() =>
      check(
        wasm.pw_scene_set_cloud(
          this.address,
          id64(id),
          cloud ? Handle.addressOf(cloud, "Cloud") : 0,
          placementAt(placement),
        ),
      ),
    );
  }

  /** Adds a mesh under a free id. It is picked on its triangles, and hides what is behind it. */
  insertMesh(id: Id, mesh: Mesh, placed: PlacedMesh = {}): void {
    call(() =>
      check(wasm.pw_scene_insert_mesh(this.address, id64(id), Handle.addressOf(mesh, "Mesh"), placedAt(placed))),
    );
  }

  /** Replaces a mesh's place, and its triangles too unless `mesh` is null. Any hover on it stays. */
  setMesh(id: Id, mesh: Mesh | null, placed: PlacedMesh = {}): void {
    call(() =>
      check(
        wasm.pw_scene_set_mesh(this.address, id64(id), mesh ? Handle.addressOf(mesh, "Mesh") : 0, placedAt(placed)),
      ),
    );
  }

  moveMesh(id: Id, transform: Transform): void {
    call(() => check(wasm.pw_scene_move_mesh(this.address, id64(id), numbersAt(transform, "transform", 16))));
  }

  /** Gives a mesh's vertices new positions, as for a skin. Others that share its triangles stay as they are. */
  deformMesh(id: Id, vertices: Positions): void {
    call(() => check(wasm.pw_scene_deform_mesh(this.address, id64(id), pointsAt(vertices, "vertices"))));
  }

  /** Adds or replaces a target that is given in an object's own space, for {@link setTransforms} to move. */
  attach(id: Id, target: Target, transform: Transform): void {
    call(() =>
      check(wasm.pw_scene_attach(this.address, id64(id), targetAt(target), numbersAt(transform, "transform", 16))),
    );
  }

  /** Moves many meshes and attached targets, by 16 numbers each. It moves all that it can before it throws for one. */
  setTransforms(ids: ArrayLike<Id>, transforms: Positions): void {
    const array = floats(transforms, "transforms");
    if (array.length !== 16 * ids?.length)
      throw invalid("transforms", `must have 16 numbers for each id, not ${array.length} in all`);
    call(() => {
      const scalar = array instanceof Float32Array ? "float" : "double";
      const at = abi.writeMatrices(room(abi.sizeOfMatrices), {
        data: copied(array),
        count: ids.length,
        stride: 0,
        scalar,
      });
      check(wasm.pw_scene_set_transforms(this.address, idsAt(ids, "ids"), at, 0));
    });
  }

  /** Takes out a target, a mesh or a cloud. */
  remove(id: Id): void {
    call(() => check(wasm.pw_scene_remove(this.address, id64(id))));
  }

  /** Whether a target, a mesh or a cloud has this id. */
  contains(id: Id): boolean {
    return call(() => result(4, get.bool, (found) => wasm.pw_scene_contains(this.address, id64(id), found)));
  }

  ids(kind: "target" | "mesh" | "cloud" | "occluder" = "target"): Id[] {
    return call(() =>
      list(8, get.u64, (...out) => wasm.pw_scene_ids(this.address, choose(kind, "kind", abi.namesOfThing), ...out)),
    );
  }

  /** Adds something that blocks sight. Occluders have their own set of ids. */
  insertOccluder(id: Id, mesh: Mesh, occluder: Occluder = {}): void {
    call(() =>
      check(
        wasm.pw_scene_insert_occluder(this.address, id64(id), Handle.addressOf(mesh, "Mesh"), occluderAt(occluder)),
      ),
    );
  }

  /** Replaces an occluder, and its triangles too unless `mesh` is null. */
  setOccluder(id: Id, mesh: Mesh | null, occluder: Occluder = {}): void {
    call(() =>
      check(
        wasm.pw_scene_set_occluder(
          this.address,
          id64(id),
          mesh ? Handle.addressOf(mesh, "Mesh") : 0,
          occluderAt(occluder),
        ),
      ),
    );
  }

  moveOccluder(id: Id, transform: Transform): void {
    call(() => check(wasm.pw_scene_move_occluder(this.address, id64(id), numbersAt(transform, "transform", 16))));
  }

  removeOccluder(id: Id): void {
    call(() => check(wasm.pw_scene_remove_occluder(this.address, id64(id))));
  }

  /** The best hit. With no rule it takes that of the preset "mouse" at a pixel, and of "laser" along a ray. */
  pick(aim: Aim, rule?: RuleOrKind, filter?: Filter): Hit | null {
    return call(() => {
      const hit = room(abi.sizeOfHit);
      const count = room(4);
      const query = [aimAt(aim, this), ruleAt(rule), filterAt(filter)] as const;
      check(wasm.pw_scene_pick(this.address, ...query, hit, 1, count));
      return get.bool(count) ? abi.readHit(hit) : null;
    });
  }

  /** The best `count` hits, best first. `Infinity` gives all that qualify. */
  top(aim: Aim, rule: RuleOrKind, count: number, filter?: Filter): Hit[] {
    if (count !== Number.POSITIVE_INFINITY) whole(count, "count");
    for (let capacity = Math.min(count, 256); ; capacity = Math.min(count, 16 * capacity)) {
      const hits = call(() => {
        const query = [aimAt(aim, this), ruleAt(rule), filterAt(filter)] as const;
        const found = listed(abi.sizeOfHit, (...out) => wasm.pw_scene_pick(this.address, ...query, ...out), capacity);
        return readAll(...found, abi.sizeOfHit, abi.readHit);
      });
      if (hits.length < capacity || capacity === count) return hits;
    }
  }

  /** The best `count` hits, and then what became of the things nearest the ray. It looks at every target: it is for tools. */
  explain(aim: Aim, rule: RuleOrKind, count: number, filter?: Filter): Candidate[] {
    return call(() => {
      const query = [aimAt(aim, this), ruleAt(rule), filterAt(filter), whole(count, "count", 2 ** 24)] as const;
      return list(abi.sizeOfCandidate, abi.readCandidate, (...out) =>
        wasm.pw_scene_explain(this.address, ...query, 0, ...out),
      );
    });
  }

  /** The vertex, midpoint, edge or face of a mesh that the aim was meant for, among the places that show. */
  snap(aim: Aim, snap: Snap = {}, filter?: Filter): Snapped | null {
    const found = call(() => {
      const query = [
        aimAt(aim, this),
        abi.writeSnap(defaults(abi.sizeOfSnap, wasm.pw_snap_init), snap),
        filterAt(filter),
      ] as const;
      return optional(abi.sizeOfSnapped, abi.readSnapped, (...out) =>
        wasm.pw_scene_snap(this.address, ...query, ...out),
      );
    });
    return found && { ...found, ends: found.ends && [found.ends.from, found.ends.to] };
  }

  /** All that a region touches on screen, by id and index. For many points, {@link selectMask} is far cheaper. */
  select(camera: Camera, region: Region, options: SelectOptions = {}): Selected[] {
    return call(() => {
      const query = [cameraAt(camera, this), regionAt(region, options), filterAt(options.filter)] as const;
      return list(abi.sizeOfSelected, abi.readSelected, (...out) =>
        wasm.pw_scene_select(this.address, ...query, ...out),
      );
    });
  }

  /** The points of one cloud that a region holds: point `i` is in if `mask[i >> 3] >> (i & 7) & 1`. */
  selectMask(
    cloud: Id,
    camera: Camera,
    region: Region,
    options: SelectOptions = {},
  ): { mask: Uint8Array; total: number } {
    return call(() => {
      const query = [
        cameraAt(camera, this),
        regionAt(region, options),
        filterAt(options.filter),
        id64(cloud, "cloud"),
      ] as const;
      const total = room(8);
      // A point takes more than 8 bytes of a scene, so this is room enough unless most records were skipped.
      const capacity = Math.ceil(this.bytes / 8 / 64);
      const [at, length] = listed(
        8,
        (...out) => wasm.pw_scene_select_mask(this.address, ...query, total, ...out),
        capacity,
      );
      return { mask: bytes.slice(at, at + 8 * length), total: get.u64(total) };
    });
  }

  /** The first occluder between two points, among those on the layers of `blockers`. */
  cast(from: Vector, to: Vector, blockers = ALL): CastHit | null {
    const { blocked, ...hit } = call(() =>
      result(abi.sizeOfCastHit, abi.readCastHit, (hit) =>
        wasm.pw_scene_cast(this.address, segmentAt(from, to), 1, bits(blockers, "blockers"), hit),
      ),
    );
    return blocked ? hit : null;
  }

  /** Whether any occluder stands between two points, which is quicker to find than the first one that does. */
  blocked(from: Vector, to: Vector, blockers = ALL): boolean {
    return call(() =>
      result(4, get.bool, (answer) =>
        wasm.pw_scene_blocked(this.address, segmentAt(from, to), 1, bits(blockers, "blockers"), answer),
      ),
    );
  }

  /** As {@link blocked} for many segments of six numbers each, with 1 for each that is blocked. */
  blockedMany(segments: Positions, blockers = ALL): Uint8Array {
    const array = floats(segments, "segments");
    const count = array.length / 6;
    if (!Number.isInteger(count))
      throw invalid("segments", `must have six numbers each, which ${array.length} are not`);
    return call(() => {
      const [at, answers] = [copied(array instanceof Float64Array ? array : Float64Array.from(array)), room(4 * count)];
      check(wasm.pw_scene_blocked(this.address, at, count, bits(blockers, "blockers"), answers));
      return new Uint8Array(words.subarray(answers / 4, answers / 4 + count));
    });
  }

  /** The owners of targets that one observer sees, or each of many, by observer and then by id. */
  see(observers: Observer | readonly Observer[], filter?: Filter): Seen[] {
    return call(() => {
      const query = [...observersAt([observers].flat()), filterAt(filter)] as const;
      return list(abi.sizeOfSeen, abi.readSeen, (...out) => wasm.pw_scene_see(this.address, ...query, ...out));
    });
  }

  /** Whether an observer sees one owner, and if not, why. */
  verdict(observer: Observer, owner: Id, filter?: Filter): Verdict {
    return call(() => {
      const query = [...observerAt(observer), filterAt(filter), id64(owner, "owner")] as const;
      return result(abi.sizeOfVerdict, abi.readVerdict, (verdict) =>
        wasm.pw_scene_verdict(this.address, ...query, verdict),
      );
    });
  }

  /** The {@link verdict} on every owner of a target, by id. */
  verdicts(observer: Observer, filter?: Filter): Verdict[] {
    return call(() => {
      const query = [...observerAt(observer), filterAt(filter)] as const;
      return list(abi.sizeOfVerdict, abi.readVerdict, (...out) =>
        wasm.pw_scene_verdicts(this.address, ...query, ...out),
      );
    });
  }

  /** The corners of what an observer can see at the height of its eye. A fan of triangles from the eye fills them. */
  outline(observer: Observer, outline: Outline = {}, filter?: Filter): Vec3[] {
    return call(() => {
      const settings = abi.writeOutline(defaults(abi.sizeOfOutline, wasm.pw_outline_init), outline);
      const query = [...observerAt(observer), filterAt(filter), settings] as const;
      return list(abi.sizeOfVec3, get.vec3, (...out) => wasm.pw_scene_outline(this.address, ...query, ...out));
    });
  }

  #info(): ReturnType<typeof abi.readSceneInfo> {
    return call(() => result(abi.sizeOfSceneInfo, abi.readSceneInfo, (info) => wasm.pw_scene_info(this.address, info)));
  }
}

function placementAt(placement: Placement): number {
  return abi.writePlacement(defaults(abi.sizeOfPlacement, wasm.pw_placement_init), placement);
}

function placedAt(placed: PlacedMesh): number {
  return abi.writePlacedMesh(defaults(abi.sizeOfPlacedMesh, wasm.pw_placed_mesh_init), placed);
}

function occluderAt(occluder: Occluder): number {
  return abi.writeOccluder(defaults(abi.sizeOfOccluder, wasm.pw_occluder_init), occluder);
}

function segmentAt(from: Vector, to: Vector): number {
  return abi.writeSegment(room(abi.sizeOfSegment), { from: required(from, "from"), to: required(to, "to") });
}
