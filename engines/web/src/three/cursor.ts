import type { Filter, Vec2 } from "../index.js";
import type { ThreeAim } from "./focus.js";
import type { Source } from "./source.js";

export type Device = "mouse" | "touch" | "pen";

/** How far a press may wander and still be a click, in CSS pixels. A pointer has its own limit for a press on a thing. */
export const WANDER: Record<Device, number> = { mouse: 5, pen: 12, touch: 12 };

/** What a cursor needs of its picker. */
export interface Host {
  filter: Filter | undefined;
  /** At the middle if there is no pixel. Null while the canvas has no room. */
  aimAt(pixel: Vec2 | null): ThreeAim | null;
  sourceFor(device: Device): Source;
  /** Brings the scene up to date, does the work, and then calls the listeners. */
  run(work: () => void): void;
}

/** Turns a canvas's pointer events into aims, presses and releases. One device points at a time. */
export class Cursor {
  #source: Source | null = null;
  #pointerId = Number.NaN;
  #pixel: Vec2 = [0, 0];
  /** The press that is held. `idle` says that it is on nothing and has not moved, `away` that it has left the canvas. */
  #press: { from: Vec2; idle: boolean; away: boolean } | null = null;
  /** The fingers that are down on the canvas. One that rests elsewhere, as on a thumb stick, makes no pinch. */
  readonly #fingers = new Set<number>();
  readonly #listening = new AbortController();

  constructor(
    private readonly canvas: HTMLElement,
    private readonly host: Host,
  ) {
    const listen = (on: EventTarget, name: string, handle: (event: PointerEvent) => void): void =>
      on.addEventListener(`pointer${name}`, (event) => handle(event as PointerEvent), {
        signal: this.#listening.signal,
        capture: true,
      });
    // A press is followed on the whole page, since camera controls on an outer element capture the pointer.
    const page = canvas.ownerDocument ?? canvas;
    listen(page, "move", (event) => this.#drag(event));
    for (const name of ["up", "cancel"]) listen(page, name, (event) => this.#lift(event));
    // Under a lock, the mouse's events go to the locked element, which is often the page's body.
    const isLocked = (event: PointerEvent): boolean => this.#isLocked && event.pointerType === "mouse";
    for (const name of ["enter", "move"]) listen(canvas, name, (event) => isLocked(event) || this.#over(event));
    listen(canvas, "down", (event) => isLocked(event) || this.#down(event));
    listen(canvas, "leave", (event) => isLocked(event) || (event.target === canvas && this.#leave(event)));
    listen(page, "move", (event) => isLocked(event) && this.#over(event));
    listen(page, "down", (event) => isLocked(event) && this.#down(event));
    listen(page, "lockchange", () => this.#relock());
  }

  get #isLocked(): boolean {
    const locked = this.canvas.ownerDocument?.pointerLockElement;
    return !!locked && (locked === this.canvas || locked.contains(this.canvas));
  }

  /** Whether anything points at the canvas. */
  get present(): boolean {
    return this.#source !== null;
  }

  /** Aims again where the device last was, since the scene, the camera or the page may have moved under it. */
  refresh(): void {
    if (!this.#source) return;
    const aim = this.host.aimAt(this.#isLocked && this.#source.origin.device === "mouse" ? null : this.#pixel);
    if (aim) this.#source.aim(aim, this.host.filter);
    else this.#forget();
  }

  dispose(): void {
    this.#listening.abort();
    this.#source = null;
  }

  #handle(event: PointerEvent, then: (source: Source) => void = () => {}): void {
    const device = event.pointerType === "touch" || event.pointerType === "pen" ? event.pointerType : "mouse";
    this.host.run(() => {
      const source = this.host.sourceFor(device);
      if (source !== this.#source) this.#forget();
      [this.#source, this.#pointerId, this.#pixel] = [source, event.pointerId, [event.clientX, event.clientY]];
      const press = this.#press;
      if (press && Math.hypot(event.clientX - press.from[0], event.clientY - press.from[1]) > WANDER[device]) {
        press.idle = false;
      }
      source.origin.nativeEvent = event;
      this.refresh();
      then(source);
      source.origin.nativeEvent = null;
    });
  }

  #relock(): void {
    this.host.run(() => {
      this.#forget();
      if (this.#isLocked) this.#source = this.host.sourceFor("mouse");
      this.refresh();
    });
  }

  #over(event: PointerEvent): void {
    if (!this.#press) {
      if (event.pointerType !== "touch") this.#handle(event);
    } else if (event.pointerId === this.#pointerId) this.#press.away = false;
  }

  #down(event: PointerEvent): void {
    if (event.pointerType === "touch") {
      // This is a palm, beside a pen that is pressing.
      if (this.#press && this.#source?.origin.device !== "touch") return;
      if (event.isPrimary) this.#fingers.clear();
      this.#fingers.add(event.pointerId);
    }
    if (event.pointerType === "touch" && this.#fingers.size > 1) this.#end(event);
    else if (event.button === 0) {
      this.#handle(event, (source) => {
        this.#press = { from: this.#pixel, idle: !source.press(), away: false };
      });
    }
  }

  #drag(event: PointerEvent): void {
    if (!this.#press || event.pointerId !== this.#pointerId) return;
    // A second button comes as a move, and so does the news that a menu or a dialog has swallowed the release.
    if (event.pointerType === "mouse" && event.buttons !== 1) this.#end(event);
    else this.#handle(event);
  }

  #lift(event: PointerEvent): void {
    this.#fingers.delete(event.pointerId);
    const press = this.#press;
    if (event.pointerId !== this.#pointerId) return;
    if (event.type === "pointercancel") this.#end(event);
    else if (press) {
      this.#handle(event, (source) => {
        source.release();
        if (press.idle) source.miss();
        this.#press = null;
        if (press.away) this.#forget();
      });
    }
  }

  #leave(event: PointerEvent): void {
    if (event.pointerId !== this.#pointerId) return;
    if (this.#press) this.#press.away = true;
    else this.#end(event);
  }

  #end(event: PointerEvent): void {
    const source = this.#source;
    if (!source) return;
    this.host.run(() => {
      source.origin.nativeEvent = event;
      this.#forget();
      source.origin.nativeEvent = null;
    });
  }

  #forget(): void {
    this.#source?.cancel();
    [this.#source, this.#press] = [null, null];
  }
}
