import { type EventDispatcher, type Object3D, Vector3 } from "three";
import type { Host } from "./cursor.js";
import { isShown } from "./mirror.js";
import type { PickEvent, Source } from "./source.js";

type Trigger = "selectstart" | "select" | "selectend" | "disconnected";

/** A WebXR controller, or any object, that points along its −z. */
export interface Laser {
  readonly hover: PickEvent | null;
  /** Points along a beam that leaves straight and bends to end on the hover, or null without one. */
  curve(count: number): Vector3[] | null;
  dispose(): void;
}

export class ControllerLaser implements Laser {
  /** The press that is held. `idle` says that it is on nothing. */
  #press: { idle: boolean } | null = null;
  readonly #handlers: Record<Trigger, () => void> = {
    selectstart: () =>
      this.host.run(() => {
        this.refresh();
        this.#press = { idle: !this.source.press() };
      }),
    select: () =>
      this.host.run(() => {
        this.refresh();
        this.source.release();
        if (this.#press?.idle) this.source.miss();
        this.#press = null;
      }),
    // WebXR sends no "select" before this when the action was cancelled.
    selectend: () =>
      this.host.run(() => {
        if (this.#press) this.source.cancel();
        this.#press = null;
      }),
    disconnected: () => this.host.run(() => this.source.cancel()),
  };

  constructor(
    private readonly controller: Object3D,
    private readonly source: Source,
    private readonly host: Host,
    private readonly all: Set<ControllerLaser>,
  ) {
    all.add(this);
    this.#wire("addEventListener");
  }

  get hover(): PickEvent | null {
    return this.source.hover;
  }

  /** three.js hides a controller for as long as it is not tracked. */
  refresh(): void {
    if (!isShown(this.controller)) {
      this.source.lose();
      return;
    }
    this.controller.updateWorldMatrix(true, false);
    const { matrixWorld } = this.controller;
    const from = new Vector3().setFromMatrixPosition(matrixWorld);
    this.source.aim({ from, dir: new Vector3(0, 0, -1).transformDirection(matrixWorld) }, this.host.filter);
  }

  curve(count: number): Vector3[] | null {
    return this.source.pointer.curve(count)?.map((point) => new Vector3(...point)) ?? null;
  }

  dispose(): void {
    if (!this.all.has(this)) return;
    this.host.run(() => {
      this.source.cancel();
      this.drop();
    });
  }

  /** Lets go of everything, with no events. */
  drop(): void {
    this.all.delete(this);
    this.#wire("removeEventListener");
    this.source.pointer.dispose();
  }

  #wire(how: "addEventListener" | "removeEventListener"): void {
    const events = this.controller as unknown as EventDispatcher<Record<Trigger, object>>;
    for (const [name, handler] of Object.entries(this.#handlers)) events[how](name as Trigger, handler);
  }
}
