import { type BufferGeometry, type Camera, type Material, Matrix4, type Object3D, Sphere, Vector3 } from "three";
import type { Bounds, Cloud, Hit, Id, Scene, Target, Traits } from "../../index.js";
import { Focus, type ThreeAim } from "../focus.js";
import { GeometryWatch, isReadable, same } from "../geometry.js";
import type { Budget, Indexed, Jobs } from "../indexing.js";
import type { Look, Looks, Renderer } from "../looks.js";
import type { Pick, Subject } from "../results.js";

/** How an object and its descendants take part. */
export interface ObjectOptions {
  /** 2 makes it twice as easy to pick. */
  weight?: number;
  /** False for things that are never picked themselves, such as floors and walls. */
  pickable?: boolean;
  /** Whether it hides what is behind it. By default, what is pickable and opaque does. */
  blocks?: boolean;
  /** For `Points`: a cloud that you have already built from its positions. It stays yours to dispose of. */
  cloud?: Cloud;
  /** @internal Makes a mesh that is not pickable hide things if it is opaque. */
  scenery?: boolean;
}

export type Drawable = Object3D & { geometry: BufferGeometry; material: Material | Material[] };

/** The layers of what can be picked, and of the meshes that are only in the way. */
export const [PICKABLE, IN_THE_WAY] = [1, 2];

/** The work of adding a thing to the scene, in triangles indexed. */
const INSERTION = 4;

/** What all the parts of one mirror share. */
export interface Stage {
  scene: Scene;
  /** How many times the objects have been walked. It is the clock for what has changed since when. */
  walk: number;
  lastId: Id;
  looks: Looks;
  geometries: WeakMap<BufferGeometry, GeometryWatch>;
  /** By geometry and ranges. */
  indexed: Map<string, Indexed>;
  slots: Map<Id, Slot>;
  /** The parts that the scene is behind on, and those whose shape depends on the aim. */
  pending: Set<Part>;
  aimed: Set<Part>;
  budget: Budget;
  jobs: Jobs;
}

/** One id of a part: an instance's triangles of one material, a segment, a cloud or a box. */
export interface Slot {
  readonly id: Id;
  readonly part: Part;
  readonly number: number;
  /** Whether the scene has a thing under this id. */
  isFilled: boolean;
}

const sphere = new Sphere();

/** Keeps one object's things in the scene. */
export abstract class Part<T extends Drawable = Drawable> {
  readonly slots: Slot[] = [];
  /** The last walk that came across it. */
  foundAt = 0;
  protected readonly world = new Matrix4();
  /** By material index. */
  protected looks: (Look | null)[] = [];
  protected geometry: GeometryWatch;
  /** The first slot or instance that `fill` has yet to bring up to date. */
  protected next = 0;
  #material: Material | Material[] | null = null;
  #renderOrder = 0;
  #stamp: unknown[] | null = null;
  /** The last walk in which it was compared with its object, and -1 when all of it has to be done again. */
  #syncedAt = -1;
  #movedAt = 0;
  #isPrepared = false;

  constructor(
    protected readonly stage: Stage,
    readonly object: T,
    public options: ObjectOptions,
  ) {
    this.geometry = watchOf(stage, object.geometry);
  }

  /** Whatever else it depends on than its matrix, its geometry and its materials. */
  protected stamp(_camera: Camera): unknown[] | null {
    return null;
  }

  /** Takes in any change but a move. */
  protected prepare(): void {}

  /** Brings the scene up to date from `next` on, and says whether it got to the end. */
  protected abstract fill(): boolean;

  /** Whether it is brought up to date only when an aim comes near. */
  get isLazy(): boolean {
    return false;
  }

  /** Takes new options, unless they call for another part. */
  accepts(options: ObjectOptions): boolean {
    if (options.cloud !== this.options.cloud || !takesPart(this.object, options)) return false;
    [this.options, this.#syncedAt] = [options, -1];
    return true;
  }

  /** Reads the geometry and the materials. It comes before `sync`, which needs the planes of all materials. */
  watch(movedAt: number, renderer: Renderer | null): void {
    const { stage } = this;
    const { material, geometry, renderOrder } = this.object;
    if (Array.isArray(material) ? !same(material, [this.#material].flat()) : material !== this.#material) {
      this.#material = Array.isArray(material) ? [...material] : material;
      this.looks = Array.from([material].flat(), (each) => (each ? stage.looks.of(each) : null));
      this.#syncedAt = -1;
    }
    if (geometry !== this.geometry.geometry || renderOrder !== this.#renderOrder) {
      [this.geometry, this.#renderOrder, this.#syncedAt] = [watchOf(stage, geometry), renderOrder, -1];
    }
    this.geometry.read(stage.walk);
    for (const look of this.looks) if (look) stage.looks.use(look, stage.walk, renderer);
    this.#movedAt = movedAt;
  }

  sync(camera: Camera): void {
    const since = this.#syncedAt;
    const stamp = this.stamp(camera);
    let hasChanged = this.geometry.changedAt > since || (stamp !== null && !same(stamp, this.#stamp ?? []));
    for (const look of this.looks) hasChanged ||= look !== null && look.changedAt > since;
    this.#syncedAt = this.stage.walk;
    if (!hasChanged && (this.#movedAt <= since || this.world.equals(this.object.matrixWorld))) return;
    this.world.copy(this.object.matrixWorld);
    this.#stamp = stamp;
    this.#isPrepared &&= !hasChanged;
    this.next = 0;
    this.stage.pending.add(this);
  }

  /** Does what the budget allows of what `sync` found, and says whether that was all. */
  place(): boolean {
    if (this.slots.length === 0 && !this.stage.budget.allows(INSERTION)) return false;
    if (!this.#isPrepared) this.prepare();
    this.#isPrepared = true;
    return this.fill();
  }

  isIn(focus: Focus): boolean {
    const { geometry } = this.object;
    if (!geometry.boundingSphere && isReadable(geometry)) geometry.computeBoundingSphere();
    return !geometry.boundingSphere || focus.holds(sphere.copy(geometry.boundingSphere).applyMatrix4(this.world));
  }

  /** For the parts that are in the stage's `aimed`. */
  aim(_focus: Focus | null): void {}

  /** Takes it out of the scene, and keeps its indexes. */
  hide(): void {
    if (this.#syncedAt < 0 && this.slots.length === 0 && !this.stage.pending.has(this)) return;
    this.trim(0);
    this.#syncedAt = -1;
    this.stage.pending.delete(this);
    this.stage.aimed.delete(this);
  }

  dispose(): void {
    this.hide();
  }

  lookOf(materialIndex = 0): Look | null {
    return this.looks[Array.isArray(this.#material) ? materialIndex : 0] ?? null;
  }

  subjectOf(_slot: Slot): Subject {
    return { object: this.object, instanceId: null, batchId: null };
  }

  /** The vertex that a hit or a selection stands for, where there is one. */
  indexOf(_slot: Slot, _index: number | null): number | null {
    return null;
  }

  /** The slots that make one thing with this one. */
  siblingsOf(_slot: Slot): Slot[] {
    return this.slots;
  }

  describe(slot: Slot, hit: Hit, aim: () => ThreeAim): Pick {
    const point = new Vector3(...hit.at);
    // The rules that go by centres give the centre of a shape, even when they touch it.
    const along = hit.gap === null ? hit.touch : null;
    if (along !== null) new Focus(aim()).ray.at(along, point);
    const { object, instanceId, batchId } = this.subjectOf(slot);
    return {
      object,
      instanceId,
      batchId,
      point,
      distance: along ?? hit.distance,
      gap: hit.gap,
      index: this.indexOf(slot, hit.index),
      face: null,
      faceIndex: null,
      barycoord: null,
      normal: null,
      uv: null,
      uv1: null,
    };
  }

  protected traitsOf(look: Look): Traits {
    const { weight, pickable = true, blocks } = this.options;
    const { renderOrder } = this.object;
    // With no depth test, what is drawn first is a backdrop, and what is drawn later is on top.
    const isBackdrop = look.onTop && renderOrder < 0;
    return {
      weight,
      layers: pickable ? PICKABLE : IN_THE_WAY,
      hides: blocks ?? (look.hides && !isBackdrop),
      overlay: look.onTop && !isBackdrop ? 1 + Math.min(Math.ceil(renderOrder), 2 ** 30) : 0,
    };
  }

  /** Whether a slot is there, or the budget has room for it. */
  protected affords(number: number): boolean {
    return number === 0 || number < this.slots.length || this.stage.budget.allows(INSERTION);
  }

  protected slot(number: number): Slot {
    while (this.slots.length <= number) {
      const slot = { id: ++this.stage.lastId, part: this, number: this.slots.length, isFilled: false };
      this.slots.push(slot);
      this.stage.slots.set(slot.id, slot);
    }
    return this.slots[number] as Slot;
  }

  /** Fills a slot with a shape, or empties it. */
  protected put(slot: Slot, target: Target | Bounds | null): void {
    if (!target) this.vacate(slot);
    else if (slot.isFilled) this.stage.scene.set(slot.id, target);
    else this.stage.scene.insert(slot.id, target);
    slot.isFilled = target !== null;
  }

  protected vacate(slot: Slot): void {
    if (slot.isFilled) this.stage.scene.remove(slot.id);
    slot.isFilled = false;
  }

  /** Gives up the slots from `count` on. */
  protected trim(count: number): void {
    if (this.slots.length <= count) return;
    for (const slot of this.slots.splice(count)) {
      this.vacate(slot);
      this.stage.slots.delete(slot.id);
    }
  }
}

function watchOf({ geometries }: Stage, geometry: BufferGeometry): GeometryWatch {
  const watch = geometries.get(geometry) ?? new GeometryWatch(geometry);
  geometries.set(geometry, watch);
  return watch;
}

/** Of what is not pickable, only meshes can be in the way. */
export function takesPart(object: Object3D, { pickable = true, blocks, scenery }: ObjectOptions): boolean {
  return pickable || (!!(blocks ?? scenery) && "isMesh" in object && !("isLineSegments2" in object));
}

/** Scaling to nothing is the usual way to hide an instance, and what is not finite is not drawn. */
export function isDrawn(matrix: Matrix4): boolean {
  let sum = 0;
  for (const value of matrix.elements) sum += Math.abs(value);
  return sum < 1e30 && matrix.getMaxScaleOnAxis() > 0;
}
