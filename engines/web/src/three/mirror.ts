import type { Camera, InstancedMesh, Line, Mesh, Object3D, Points, Sprite } from "three";
import { invalid } from "../error.js";
import { type Aim, type Filter, type Hit, type Id, type Ray, type Rule, rayAt, Scene } from "../index.js";
import { Triangles } from "./geometry.js";
import { type Batch, BatchedPart, InstancedPart } from "./parts/instances.js";
import { LinePart } from "./parts/line.js";
import { MeshPart } from "./parts/mesh.js";
import type { ObjectOptions, Part, Pick, Stage } from "./parts/part.js";
import { PointsPart } from "./parts/points.js";
import { PosedPart } from "./parts/posed.js";
import { SpritePart } from "./parts/sprite.js";
import { renew } from "./view.js";

/** The most boxes along one ray that are looked into. */
const DEEPEST = 32;

interface Root {
  options: ObjectOptions;
  /** Those of its descendants, which a `cloud` is not for. */
  inherited: ObjectOptions;
  /** Whether it has been in a three.js scene, so that being in none means that it was removed. */
  staged: boolean;
}

/** A pickwise scene that follows three.js objects. */
export class Mirror {
  readonly scene = new Scene();
  readonly #roots = new Map<Object3D, Root>();
  readonly #parts = new Map<Object3D, Part>();
  #lastId = 0;
  #walks = 0;
  readonly #stage: Stage = {
    scene: this.scene,
    bench: new Scene(),
    triangles: new Triangles(),
    parts: new Map(),
    builds: new Set(),
    newId: () => ++this.#lastId,
  };

  add(object: Object3D, options: ObjectOptions): void {
    const { weight = 1 } = options;
    if (!(weight > 0 && Number.isFinite(weight))) throw invalid("weight", `must be above 0, not ${weight}`);
    if (options.cloud && !("isPoints" in object)) throw invalid("cloud", "is only for `Points`");
    const inherited = { ...options, cloud: undefined };
    this.#roots.set(object, { options: { ...options }, inherited, staged: isStaged(object) });
  }

  remove(object: Object3D): void {
    this.#roots.delete(object);
  }

  /** Whether an object is still among those that were added, without waiting for a {@link sync}. */
  holds(object: Object3D | null): boolean {
    if (!object) return false;
    const root = this.#roots.get(object);
    return root ? !root.staged || isStaged(object) : this.holds(object.parent);
  }

  /** The ids of an object and its descendants. */
  idsUnder(object: Object3D): Id[] {
    return [this.#parts.get(object)?.ids ?? [], ...object.children.map((child) => this.idsUnder(child))].flat();
  }

  /** Builds in workers that have yet to end. */
  get builds(): Promise<void>[] {
    return [...this.#stage.builds];
  }

  /** Takes in all that has been added, removed, moved or hidden. */
  sync(camera: Camera): void {
    renew(camera);
    const walk = ++this.#walks;
    const visit = (object: Object3D, options: ObjectOptions, inherited: ObjectOptions, parentShown: boolean): void => {
      const shown = parentShown && object.visible;
      let part = this.#parts.get(object);
      if (part?.options !== options) {
        this.#drop(object);
        part = this.#partFor(object, options);
        if (part) this.#parts.set(object, part);
      }
      if (part) {
        part.lastFound = walk;
        part.sync(camera, shown && object.layers.test(camera.layers));
      }
      for (const child of object.children) if (!this.#roots.has(child)) visit(child, inherited, inherited, shown);
    };
    for (const [object, root] of this.#roots) {
      const staged = isStaged(object);
      root.staged ||= staged;
      if (root.staged && !staged) continue;
      object.updateWorldMatrix(true, false);
      object.updateMatrixWorld(true);
      visit(object, root.options, root.inherited, isShown(object.parent));
    }
    for (const part of this.#parts.values()) if (part.lastFound !== walk) this.#drop(part.object);
  }

  describe(hit: Hit | null, ray: Ray | null): Pick | null {
    return (hit && this.#stage.parts.get(hit.id)?.describe(hit, ray)) ?? null;
  }

  /**
   * The filter for an aim.
   *
   * A mesh stands in the scene as a box, which a ray may enter without meeting the mesh: through an arch, or from
   * inside a room. Such boxes give way to what the ray does meet, or failing that to anything else in reach.
   */
  filterFor(aim: Aim, rule: Rule | undefined, filter: Filter | undefined): Filter {
    const [open, ray] = [filter ?? {}, rayOf(aim)];
    // Boxes that hold the ray's start are listed last, and their meshes may be met first.
    const touched = this.scene.top(aim, { kind: "ray" }, DEEPEST, open).sort((a, b) => (a.touch ?? 0) - (b.touch ?? 0));
    let [nearest, met] = [Number.POSITIVE_INFINITY, null as Hit | null];
    for (const hit of touched) {
      if ((hit.touch ?? 0) >= nearest) break;
      const along = this.#stage.parts.get(hit.id)?.meet(hit, ray) ?? Number.POSITIVE_INFINITY;
      if (along < nearest) [nearest, met] = [along, hit];
    }
    const passed = touched.filter((hit) => hit !== met).map((hit) => hit.id);
    const narrowed = skipping(open, passed);
    // A box around the eye hides nothing, so the range has to end at its mesh.
    if (met?.touch === 0) return { ...narrowed, range: [0, Math.min(nearest, open.range?.[1] ?? nearest)] };
    const forgiving: Rule = rule ?? { kind: "camera" in aim ? "screen" : "angle" };
    const giveWay = met || passed.length === 0 || forgiving.kind === "ray" || this.scene.pick(aim, forgiving, narrowed);
    return giveWay ? narrowed : open;
  }

  dispose(): void {
    for (const part of this.#parts.values()) part.dispose();
    this.#parts.clear();
    this.#roots.clear();
    this.#stage.bench.dispose();
    this.scene.dispose();
  }

  #drop(object: Object3D): void {
    this.#parts.get(object)?.dispose();
    this.#parts.delete(object);
  }

  #partFor(object: Object3D, options: ObjectOptions): Part | undefined {
    const isLine = "isLine" in object || "isLineSegments2" in object;
    if ("isMesh" in object && !isLine) return this.#meshPartFor(object as Mesh, options);
    if (options.pickable === false) return undefined;
    if (isLine) return new LinePart(this.#stage, object as unknown as Line, options);
    if ("isPoints" in object) return new PointsPart(this.#stage, object as Points, options);
    return "isSprite" in object ? new SpritePart(this.#stage, object as Sprite, options) : undefined;
  }

  #meshPartFor(mesh: Mesh, options: ObjectOptions): Part {
    const stage = this.#stage;
    if ("_instanceInfo" in mesh) return new BatchedPart(stage, mesh as Batch, options);
    if ("isInstancedMesh" in mesh) return new InstancedPart(stage, mesh as InstancedMesh, options);
    const posed = "isSkinnedMesh" in mesh || "isBatchedMesh" in mesh || "isInstancedBufferGeometry" in mesh.geometry;
    return new (posed ? PosedPart : MeshPart)(stage, mesh, options);
  }
}

export function skipping(filter: Filter | undefined, ids: Id[]): Filter {
  return { ...filter, skip: [...Array.from(filter?.skip ?? []), ...ids] };
}

export function rayOf(aim: Aim): Ray {
  return "camera" in aim ? rayAt(aim.camera, aim.pixel) : aim;
}

function isStaged(object: Object3D): boolean {
  return object.parent ? isStaged(object.parent) : "isScene" in object;
}

export function isShown(object: Object3D | null): boolean {
  return !object || (object.visible && isShown(object.parent));
}
