import type { EventManager, RootState, RootStore } from "@react-three/fiber";
import type { Intersection, Object3D } from "three";
import type { PointerSettings } from "../index.js";
import { type Device, WANDER } from "../three/cursor.js";
import { same } from "../three/geometry.js";
import { Mirror } from "../three/mirror.js";
import type { Pick } from "../three/results.js";
import { presetFor, Source } from "../three/source.js";
import { cameraOf } from "../three/view.js";

export interface PickwiseProps {
  /** Changes to each device's preset. They are read when that device is first used. */
  settings?: Partial<Record<Device, PointerSettings>>;
  /** Is called once pickwise has loaded, and has indexed what is in the scene. */
  onReady?: () => void;
}

/** These go to what was pressed, if they are near the press. A click needs both to agree. */
const ENDS_PRESS = ["pointerup", "click", "dblclick", "contextmenu"];

/**
 * Adds the forgiving pick to the hits of react-three-fiber's own ray. All that follows from the hits is left to it, so
 * bubbling, capture and misses are as they were.
 */
export class Forgiver {
  readonly #mirror: Mirror;
  readonly #sources = new Map<Device, Source>();
  readonly #before: EventManager<unknown>["filter"];
  #interactive: Object3D[] = [];
  #device: Device = "mouse";
  #press: { x: number; y: number; pick: Pick | null } | null = null;
  #isDisposed = false;

  constructor(
    private readonly store: RootStore,
    private readonly props: () => PickwiseProps,
  ) {
    const { gl, scene, events, setEvents } = store.getState();
    this.#mirror = new Mirror(gl.domElement, gl);
    this.#mirror.adopt(scene, { pickable: false, scenery: true });
    this.#before = events.filter;
    setEvents({ filter: this.#filter });
  }

  async ready(): Promise<void> {
    this.#sync(this.store.getState());
    await this.#mirror.settled(false);
  }

  dispose(): void {
    const { events, setEvents } = this.store.getState();
    if (events.filter === this.#filter) setEvents({ filter: this.#before });
    this.#isDisposed = true;
    for (const source of this.#sources.values()) source.pointer.dispose();
    this.#mirror.dispose();
  }

  readonly #filter = (exact: Intersection[], state: RootState): Intersection[] => {
    const hits = this.#isDisposed ? exact : this.#forgive(exact, state);
    return this.#before?.(hits, state) ?? hits;
  };

  #forgive(exact: Intersection[], state: RootState): Intersection[] {
    const event = state.internal.lastEvent.current as PointerEvent | null;
    if (!event || !state.events.enabled || !state.raycaster.camera) return exact;
    this.#sync(state);
    const placeOf = ({ object, point, face }: Intersection) =>
      this.#mirror.placeOn(object, point, face?.materialIndex ?? 0);
    const hits = exact.filter((hit) => placeOf(hit) !== "cut");
    const pick = this.#pickFor(event, state);
    if (!pick || !this.#mirror.holds(pick.object) || !state.raycaster.layers.test(pick.object.layers)) return hits;

    const isPicked = (hit: Intersection): boolean =>
      hit.object === pick.object &&
      (hit.batchId ?? hit.instanceId ?? null) === pick.instanceId &&
      (hit.index ?? null) === pick.index;
    // Hit boxes and glass in front go on hearing first, and so do other layers, such as a portal's.
    const staysAhead = (hit: Intersection): boolean =>
      placeOf(hit) === "unknown" || (placeOf(hit) === "clear" && hit.distance < pick.distance);
    const others = hits.filter((hit) => !isPicked(hit));
    const picked = hits.find(isPicked) ?? intersectionOf(pick);
    return [...others.filter(staysAhead), picked, ...others.filter((hit) => !staysAhead(hit))];
  }

  #sync({ internal: { interaction }, scene, camera }: RootState): void {
    const interactive = interaction.filter((object) => isUnder(object, scene));
    if (!same(interactive, this.#interactive)) {
      const [old, now] = [new Set(this.#interactive), new Set(interactive)];
      for (const object of old) if (!now.has(object)) this.#mirror.remove(object);
      for (const object of now) if (!old.has(object)) this.#mirror.adopt(object, {});
      if (old.has(scene) && !now.has(scene)) this.#mirror.adopt(scene, { pickable: false, scenery: true });
      this.#interactive = interactive;
    }
    this.#mirror.sync(camera);
  }

  #pickFor(event: PointerEvent, { pointer, size, raycaster }: RootState): Pick | null {
    // In some browsers a click does not say what made it.
    const { type, pointerType } = event;
    if (type.startsWith("pointer"))
      this.#device = pointerType === "touch" || pointerType === "pen" ? pointerType : "mouse";
    // `pointer` has been through the canvas's `compute`, which knows of `eventSource` and `eventPrefix`.
    const [x, y] = [((1 + pointer.x) * size.width) / 2, ((1 - pointer.y) * size.height) / 2];
    const press = this.#press;
    if (press && Math.hypot(x - press.x, y - press.y) > WANDER[this.#device]) this.#press = null;
    else if (press && ENDS_PRESS.includes(type)) return press.pick;
    if (!raycaster.camera || !(size.width > 0 && size.height > 0 && Number.isFinite(x + y))) return null;

    const source = this.#sourceFor(this.#device);
    // A finger lands where it means to, whatever the last one was on.
    if (type === "pointerdown" && this.#device === "touch") source.cancel();
    const camera = cameraOf(raycaster.camera, [0, 0, size.width, size.height]);
    source.aim({ camera, pixel: [x, y] }, { range: [raycaster.near, raycaster.far] });
    if (type === "pointerdown") this.#press = { x, y, pick: source.hover };
    return source.hover;
  }

  #sourceFor(device: Device): Source {
    const settings = { ...presetFor(device), ...this.props().settings?.[device] };
    const origin = { device, controller: null, nativeEvent: null };
    const source = this.#sources.get(device) ?? new Source(origin, settings, this.#mirror, () => {});
    this.#sources.set(device, source);
    return source;
  }
}

function isUnder(object: Object3D | null, top: Object3D): boolean {
  return !!object && (object === top || isUnder(object.parent, top));
}

/** react-three-fiber tells hovers apart by their fields, so those that a `Raycaster` leaves out must not be there. */
function intersectionOf(pick: Pick): Intersection {
  const { object, point, distance, index, face, faceIndex, barycoord, normal, uv, uv1, batchId } = pick;
  const instanceId = batchId === null ? pick.instanceId : null;
  const fields = Object.entries({ index, face, faceIndex, barycoord, normal, uv, uv1, instanceId, batchId });
  return { object, point, distance, ...Object.fromEntries(fields.filter(([, value]) => value !== null)) };
}
