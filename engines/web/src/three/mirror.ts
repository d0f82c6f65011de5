import type { Camera, Object3D, Vector3 } from "three";
import { invalid } from "../error.js";
import { type Filter, type Hit, type Id, Scene } from "../index.js";
import { pause } from "../platform.js";
import { only } from "../wasm/values.js";
import { Cut } from "./cut.js";
import { Focus, type ThreeAim } from "./focus.js";
import { Budget, Jobs } from "./indexing.js";
import { Looks, type Renderer } from "./looks.js";
import { Node } from "./node.js";
import { partFor } from "./parts/kinds.js";
import { type Drawable, type ObjectOptions, type Part, PICKABLE, type Slot, type Stage } from "./parts/part.js";
import { RendererWatch } from "./renderer.js";
import type { Pick } from "./results.js";
import { renew } from "./view.js";

/** The milliseconds of indexing at one time, and those more for what is under the pointer. */
const [SLICE, URGENT] = [6, 20];

/** A pickwise scene that follows three.js objects. */
export class Mirror {
  readonly scene = new Scene();
  readonly #nodes = new WeakMap<Object3D, Node>();
  readonly #roots = new Set<Node>();
  /** Those that have a part. */
  readonly #drawables = new Set<Node>();
  readonly #shown: Part[] = [];
  readonly #renderers: RendererWatch;
  readonly #stage: Stage;
  #found = 0;
  #camera: Camera | null = null;
  #resuming: Promise<void> | null = null;

  constructor(canvas: HTMLElement, renderer: Renderer | null) {
    this.#renderers = new RendererWatch(canvas, renderer);
    this.#stage = {
      scene: this.scene,
      walk: 0,
      lastId: 0,
      looks: new Looks(),
      geometries: new WeakMap(),
      indexed: new Map(),
      slots: new Map(),
      pending: new Set(),
      aimed: new Set(),
      budget: new Budget(),
      jobs: new Jobs(() => this.#resume()),
    };
  }

  add(object: Object3D, options: ObjectOptions): void {
    if (!object?.isObject3D) throw invalid("object", `must be an Object3D, not ${object}`);
    only(options, ["weight", "pickable", "blocks", "cloud"], "ObjectOptions");
    const { weight = 1 } = options;
    if (!(weight > 0 && Number.isFinite(weight))) throw invalid("weight", `must be above 0, not ${weight}`);
    if (options.cloud && !("isPoints" in object)) throw invalid("cloud", "is only for `Points`");
    this.adopt(object, { ...options });
  }

  /** As {@link add}, with no checks. */
  adopt(object: Object3D, options: ObjectOptions): void {
    const node = this.#nodeOf(object);
    node.root = { options, inherited: { ...options, cloud: undefined }, staged: isStaged(object) };
    this.#roots.add(node);
  }

  remove(object: Object3D): void {
    const node = this.#nodes.get(object);
    if (node && this.#roots.delete(node)) node.root = null;
  }

  /** Whether an object is still among those that were added, without waiting for a {@link sync}. */
  holds(object: Object3D | null): boolean {
    if (!object) return false;
    const root = this.#nodes.get(object)?.root;
    return root ? !root.staged || isStaged(object) : this.holds(object.parent);
  }

  /** The ids of an object and its descendants. */
  idsUnder(object: Object3D): Id[] {
    const own = this.#nodes.get(object)?.part?.slots.map((slot) => slot.id) ?? [];
    return [own, ...object.children.map((child) => this.idsUnder(child))].flat();
  }

  /** Takes in all that has been added, removed, moved or changed. */
  sync(camera: Camera): void {
    const stage = this.#stage;
    renew(camera);
    [this.#camera, this.#found, this.#shown.length] = [camera, 0, 0];
    stage.walk++;
    for (const node of this.#roots) {
      const root = node.root as NonNullable<Node["root"]>;
      this.#readUp(node);
      root.staged ||= node.staged;
      if (node.staged || !root.staged) this.#visit(node, root.options, root.inherited, camera.layers.mask);
    }
    if (this.#found < this.#drawables.size) {
      for (const node of this.#drawables) if (node.part?.foundAt !== stage.walk) this.#drop(node);
    }
    stage.looks.settle();
    for (const part of this.#shown) part.sync(camera);
    this.#work(SLICE, (part) => !part.isLazy);
  }

  /** Follows a {@link sync}, and makes sure of what is near an aim. Without one, it makes sure of everything. */
  focus(aim: ThreeAim | null): void {
    const { pending, aimed } = this.#stage;
    if (pending.size + aimed.size === 0) return;
    const focus = aim && new Focus(aim);
    this.#work(focus ? URGENT : Number.POSITIVE_INFINITY, (part) => !focus || part.isIn(focus));
    for (const part of aimed) part.aim(focus);
  }

  /** Resolves when all has been indexed or, with `meshesOnly`, when each mesh can be picked. */
  async settled(meshesOnly: boolean): Promise<void> {
    while (this.#camera) {
      const jobs = [...this.#stage.jobs.running].filter(([, isFirstMesh]) => isFirstMesh || !meshesOnly);
      if (jobs.length === 0 && !this.#resuming) return;
      await Promise.all([this.#resuming, ...jobs.map(([job]) => job)]);
    }
  }

  /** The caller's filter, with the section and without what is only in the way. */
  filter(given: Filter | undefined): Filter {
    const { shared } = this.#stage.looks;
    const clip = shared.length > 0 ? [...shared, ...(given?.clip ?? [])] : given?.clip;
    return { ...given, layers: (given?.layers ?? PICKABLE) & PICKABLE, clip };
  }

  slotOf(id: Id): Slot | undefined {
    return this.#stage.slots.get(id);
  }

  describe(hit: Hit | null, aim: () => ThreeAim): Pick | null {
    const slot = hit && this.slotOf(hit.id);
    return slot ? slot.part.describe(slot, hit, aim) : null;
  }

  /** What a place on an object comes to, as of the last {@link sync}. "clear" is also for what is not drawn. */
  placeOn(object: Object3D, point: Vector3, materialIndex: number): "cut" | "clear" | "solid" | "unknown" {
    const node = this.#nodes.get(object);
    if (!node?.part) return "unknown";
    const look = node.shown ? node.part.lookOf(materialIndex) : null;
    if (look && !new Cut([...look.global, ...look.local], look.joint).keeps(point)) return "cut";
    return look?.hides ? "solid" : "clear";
  }

  dispose(): void {
    for (const node of this.#drawables) this.#drop(node);
    this.#roots.clear();
    this.#camera = null;
    this.#renderers.dispose();
    this.scene.dispose();
  }

  #nodeOf(object: Object3D): Node {
    const node = this.#nodes.get(object) ?? new Node(object);
    this.#nodes.set(object, node);
    return node;
  }

  /** Reads an object and its ancestors, each once in a walk. */
  #readUp(node: Node): void {
    if (node.readAt === this.#stage.walk) return;
    const above = node.object.parent;
    const parent = above && (node.parent?.object === above ? node.parent : this.#nodeOf(above));
    if (parent) this.#readUp(parent);
    node.read(this.#stage.walk, parent);
    if (!parent && node.staged) this.#renderers.watch(node.object);
  }

  #visit(node: Node, options: ObjectOptions, inherited: ObjectOptions, layers: number): void {
    const { object } = node;
    const { walk } = this.#stage;
    if (node.optsOut === "all") return;
    if (!node.optsOut && (object as Drawable).geometry) {
      if (node.part?.options !== options) this.#renew(node, options);
      const { part } = node;
      if (part) {
        this.#found++;
        part.foundAt = walk;
        if (node.shown && (object.layers.mask & layers) !== 0) {
          part.watch(node.movedAt, this.#renderers.renderer);
          this.#shown.push(part);
        } else part.hide();
      }
    }
    const { children } = object;
    if (node.children.length > children.length) node.children.length = children.length;
    for (let i = 0; i < children.length; i++) {
      let child = node.children[i];
      if (!child || child.object !== children[i]) {
        child = this.#nodeOf(children[i] as Object3D);
        node.children[i] = child;
      }
      if (child.root) continue;
      if (child.readAt !== walk) child.read(walk, node);
      this.#visit(child, inherited, inherited, layers);
    }
  }

  #renew(node: Node, options: ObjectOptions): void {
    if (node.part?.accepts(options)) return;
    this.#drop(node);
    node.part = partFor(this.#stage, node.object as Drawable, options);
    if (node.part) this.#drawables.add(node);
  }

  #drop(node: Node): void {
    node.part?.dispose();
    node.part = null;
    this.#drawables.delete(node);
  }

  #work(milliseconds: number, isWanted: (part: Part) => boolean): void {
    const { pending, budget } = this.#stage;
    if (pending.size === 0) return;
    budget.open(milliseconds);
    for (const part of pending) if (isWanted(part) && part.place()) pending.delete(part);
    if (budget.ranOut) this.#resume();
  }

  /** Goes on with what was put off, once the page has had its turn. */
  #resume(): void {
    this.#resuming ??= pause().then(() => {
      this.#resuming = null;
      if (this.#camera) this.sync(this.#camera);
    });
  }
}

function isStaged(object: Object3D): boolean {
  return object.parent ? isStaged(object.parent) : "isScene" in object;
}

export function isShown(object: Object3D | null): boolean {
  return !object || (object.visible && isShown(object.parent));
}
