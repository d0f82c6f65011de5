import { type Camera, type Object3D, Vector3 } from "three";
import { invalid } from "../error.js";
import {
  type Filter,
  init,
  PickwiseError,
  type Pixel,
  type PointerSettings,
  type Region,
  type RuleOrKind,
  type SelectOptions,
  type Snap,
} from "../index.js";
import { choose, only } from "../wasm/values.js";
import { Cursor, type Device, type Host } from "./cursor.js";
import type { ThreeAim } from "./focus.js";
import { ControllerLaser, type Laser } from "./laser.js";
import type { Renderer } from "./looks.js";
import { Mirror } from "./mirror.js";
import type { ObjectOptions } from "./parts/part.js";
import type { Pick, Selection, SnapPoint } from "./results.js";
import { ruleFor } from "./rules.js";
import { selectionsOf } from "./select.js";
import { type Emit, type PickEvent, type PickerEvents, presetFor, Source } from "./source.js";
import { cameraOf, Viewport } from "./view.js";

const OPTIONS = ["camera", "canvas", "renderer", "objects", "rule", "settings", "filter", "autoUpdate"];
const DEVICES = ["mouse", "touch", "pen"] as const;
const EVENTS = ["hover", "enter", "leave", "press", "release", "cancel", "click", "drag", "miss"];

export interface PickerOptions {
  camera: Camera;
  /** The renderer's by default. */
  canvas?: HTMLElement;
  /** For its clipping planes. Without it, they count from the next time that it draws the scene. */
  renderer?: Renderer;
  /** What can be picked: these and all their descendants, as they come and go. */
  objects?: readonly Object3D[];
  /** The rule for a mouse, a finger and a pen. It is "visible" by default. */
  rule?: RuleOrKind;
  /** Further changes to each device's preset. */
  settings?: Partial<Record<Device, PointerSettings>>;
  filter?: Filter;
  /** Whether the hover is renewed in every frame while a cursor is over the canvas. If not, call `update`. */
  autoUpdate?: boolean;
}

/** Loads pickwise if need be, and starts to follow the pointer on a canvas. It resolves when each mesh can be picked. */
export async function createPicker(options: PickerOptions): Promise<Picker> {
  await init();
  const picker = new Picker(options);
  await picker.meshesReady().catch((error: unknown) => {
    picker.dispose();
    throw error;
  });
  return picker;
}

/** Hover and click events for three.js objects. */
export class Picker {
  camera: Camera;
  filter: Filter | undefined;
  readonly #viewport: Viewport;
  readonly #options: PickerOptions;
  readonly #mirror: Mirror;
  readonly #cursor: Cursor;
  readonly #host: Host;
  readonly #sources = new Map<Device, Source>();
  readonly #lasers = new Set<ControllerLaser>();
  readonly #listeners = new Map<string, Set<(event: never) => void>>();
  /** Listeners are called once the work is done, so that they are free to change or dispose of anything. */
  readonly #queue: [string, unknown][] = [];
  #frame: number | null = null;
  #disposed = false;

  /** For use once `init` has ended; {@link createPicker} sees to that. */
  constructor(options: PickerOptions) {
    only(options, OPTIONS, "PickerOptions");
    only(options.settings, DEVICES, "settings");
    const { camera, renderer = null, canvas = renderer?.domElement, objects = [] } = options;
    if (!camera?.isCamera) throw invalid("camera", `must be a three.js camera, not ${camera}`);
    if (!canvas?.addEventListener) throw invalid("canvas", `must be the renderer's \`domElement\`, not ${canvas}`);
    if (!objects[Symbol.iterator]) throw invalid("objects", "must be an array, such as `[scene]`");
    [this.camera, this.filter, this.#options] = [camera, options.filter, options];
    [this.#viewport, this.#mirror] = [new Viewport(canvas), new Mirror(canvas, renderer)];
    const picker = this;
    this.#host = {
      get filter() {
        return picker.filter;
      },
      aimAt: (pixel) => this.#aimAt(pixel),
      sourceFor: (device) => this.#sourceFor(device),
      run: (work) => this.#run(work),
    };
    try {
      // Bad settings are refused now, and not at the first touch.
      for (const device of DEVICES) this.#sourceFor(device);
      for (const object of objects) this.add(object);
      this.#mirror.sync(this.camera);
    } catch (error) {
      this.#free();
      throw error;
    }
    this.#cursor = new Cursor(canvas, this.#host);
  }

  /** What the mouse, a finger or a pen is on. */
  get hover(): PickEvent | null {
    return [...this.#sources.values()].find((source) => source.hover)?.hover ?? null;
  }

  /** Calls `listener` for each event of a name, until the function that this returns is called. */
  on<K extends keyof PickerEvents>(name: K, listener: (event: PickerEvents[K]) => void): () => void {
    choose(name, "name", EVENTS);
    const listeners = this.#listeners.get(name) ?? new Set();
    this.#listeners.set(name, listeners.add(listener));
    return () => listeners.delete(listener);
  }

  /** Adds an object with its descendants, or gives options of its own to one that is already in. */
  add(object: Object3D, options: ObjectOptions = {}): this {
    this.#check();
    this.#mirror.add(object, options);
    return this;
  }

  /** Undoes {@link add}. */
  remove(object: Object3D): this {
    this.#check();
    this.#mirror.remove(object);
    return this;
  }

  /** Makes a laser of `renderer.xr.getController(i)`. Call {@link update} in each frame of the session. */
  addLaser(controller: Object3D, settings: PointerSettings = {}): Laser {
    this.#check();
    const origin = { device: "laser", controller, nativeEvent: null } as const;
    const source = new Source({ ...origin }, settings, this.#mirror, this.#emit);
    return new ControllerLaser(controller, source, this.#host, this.#lasers);
  }

  /** One pick, with no events, at a pixel in the coordinates of `clientX` and `clientY`. */
  pick(pixel: Pixel, rule: RuleOrKind = this.#options.rule ?? "visible"): Pick | null {
    const aim = this.#ask(pixel);
    if (!aim) return null;
    const { scene } = this.#mirror;
    const filter = this.#mirror.filter(this.filter);
    return this.#mirror.describe(scene.pick(aim, ruleFor(scene, aim, rule, filter), filter), () => aim);
  }

  /** The corner, midpoint, edge or face of a mesh that a pixel was meant for, among those that show. */
  snap(pixel: Pixel, snap?: Snap): SnapPoint | null {
    const aim = this.#ask(pixel);
    const found = aim && this.#mirror.scene.snap(aim, snap, this.#mirror.filter(this.filter));
    const slot = found && this.#mirror.slotOf(found.id);
    if (!slot) return null;
    const { kind, at, distance } = found;
    const ends: SnapPoint["ends"] = found.ends && [new Vector3(...found.ends[0]), new Vector3(...found.ends[1])];
    return { ...slot.part.subjectOf(slot), kind, point: new Vector3(...at), distance, ends };
  }

  /** The objects and instances that a rectangle, a circle or a lasso touches, in the same coordinates as a pick. */
  select(region: Region, options: SelectOptions = {}): Selection[] {
    this.#check();
    this.#mirror.sync(this.camera);
    this.#mirror.focus(null);
    const aim = this.#aimAt(null);
    if (!aim) return [];
    const filter = this.#mirror.filter(options.filter ?? this.filter);
    // What is only in the way hides things from a selection only when the rest does too.
    if (!options.front) filter.blockers ??= 0;
    const selected = this.#mirror.scene.select(aim.camera, region, { ...options, filter });
    return selectionsOf(this.#mirror, selected, options.enclosed ?? false);
  }

  /** Renews the hover of the cursor and of every laser. */
  update(): void {
    this.#run(() => {
      this.#cursor.refresh();
      for (const laser of this.#lasers) laser.refresh();
    });
  }

  /** Resolves when every large mesh and cloud has been indexed. Until then, the rest can be picked. */
  async ready(): Promise<void> {
    if (!this.#disposed) this.#mirror.sync(this.camera);
    await this.#mirror.settled(false);
  }

  /** @internal */
  meshesReady(): Promise<void> {
    return this.#mirror.settled(true);
  }

  /** Stops listening, and frees all memory. */
  dispose(): void {
    if (this.#disposed) return;
    this.#disposed = true;
    if (this.#frame !== null) cancelAnimationFrame(this.#frame);
    this.#cursor.dispose();
    this.#free();
  }

  #free(): void {
    this.#queue.length = 0;
    for (const laser of this.#lasers) laser.drop();
    for (const source of this.#sources.values()) source.pointer.dispose();
    this.#sources.clear();
    this.#mirror.dispose();
  }

  #check(): void {
    if (this.#disposed) throw new PickwiseError("disposed", "this Picker has been disposed of");
  }

  readonly #emit: Emit = (name, event) => {
    this.#queue.push([name, event]);
  };

  #run(work: () => void): void {
    this.#check();
    this.#mirror.sync(this.camera);
    this.#viewport.forget();
    work();
    const { autoUpdate = typeof requestAnimationFrame === "function" } = this.#options;
    if (autoUpdate && this.#cursor.present) {
      this.#frame ??= requestAnimationFrame(() => {
        this.#frame = null;
        this.update();
      });
    }
    for (let next = this.#queue.shift(); next; next = this.#queue.shift()) {
      for (const listener of [...(this.#listeners.get(next[0]) ?? [])]) listener(next[1] as never);
    }
  }

  /** Makes ready for a query at a pixel. */
  #ask(pixel: Pixel): ThreeAim | null {
    this.#check();
    if (pixel == null) throw invalid("pixel", "must be given, as `[event.clientX, event.clientY]`");
    this.#mirror.sync(this.camera);
    const aim = this.#aimAt(pixel);
    if (aim) this.#mirror.focus(aim);
    return aim;
  }

  #aimAt(pixel: Pixel | null): Extract<ThreeAim, { camera: unknown }> | null {
    const viewport = this.#viewport.box;
    const [x, y, width, height] = viewport;
    if (!(width > 0 && height > 0)) return null;
    return { camera: cameraOf(this.camera, viewport), pixel: pixel ?? [x + width / 2, y + height / 2] };
  }

  #sourceFor(device: Device): Source {
    let source = this.#sources.get(device);
    if (!source) {
      const settings = { ...presetFor(device), pixelRule: this.#options.rule, ...this.#options.settings?.[device] };
      source = new Source({ device, controller: null, nativeEvent: null }, settings, this.#mirror, this.#emit);
      this.#sources.set(device, source);
    }
    return source;
  }
}
