import type { Vec2 } from "pickwise";
import { element } from "./dom.js";

const ARROWS: Record<string, Vec2> = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const WASD: Record<string, Vec2> = { KeyA: [-1, 0], KeyD: [1, 0], KeyW: [0, -1], KeyS: [0, 1] };

/** How far a press may follow a moving thing and still be a tap, in pixels. */
const WANDER = 12;

export interface Tap {
  byKeys: boolean;
  /** Whether it is the second of a double click or tap. */
  isRepeat: boolean;
}

/** The mouse, fingers, keys and a gamepad, as one cursor and one way to walk. Pixels are the stage's own. */
export class Input {
  cursor: Vec2 | null = null;
  /** Whether the keys were the last to move the cursor, which then has to be drawn. */
  byKeys = false;
  /** The path of the main button or of one finger, once it is too long for a tap. A second finger drops it. */
  stroke: Vec2[] = [];
  /** The start of what may become a tap. */
  onPress: (pixel: Vec2, byKeys: boolean) => void = () => {};
  /** A click or a tap that was no drag, or Enter. */
  onTap: (pixel: Vec2, tap: Tap) => void = () => {};
  onStroke: (path: Vec2[]) => void = () => {};
  /** Answers whether it took the key. */
  onKey: (event: KeyboardEvent) => boolean = () => false;
  /** The arrows move the cursor, unless a scene walks. */
  #walks = false;
  #stick: Vec2 = [0, 0];
  #pressedAt: Vec2 | null = null;
  #isRepeat = false;
  #lastTap = { at: [0, 0] as Vec2, time: Number.NEGATIVE_INFINITY };
  /** The pointers that are down on the view. A thumb on the stick is not among them. */
  readonly #down = new Set<number>();
  readonly #held = new Set<string>();
  readonly #listening = new AbortController();

  constructor(
    private readonly stage: HTMLElement,
    canvas: HTMLElement,
    private readonly thumbs: HTMLElement,
  ) {
    canvas.addEventListener("pointermove", (event) => this.#track(event));
    canvas.addEventListener("pointerdown", (event) => this.#press(event));
    // Only the mouse's own events count clicks, by the system's settings.
    canvas.addEventListener("mousedown", ({ detail }) => {
      this.#isRepeat = detail > 1;
    });
    for (const name of ["pointerup", "pointercancel"] as const) canvas.addEventListener(name, (it) => this.#lift(it));
    const { signal } = this.#listening;
    addEventListener("keydown", (event) => this.#keyDown(event), { signal });
    addEventListener("keyup", (event) => this.#held.delete(event.code), { signal });
    addEventListener("blur", () => this.#held.clear(), { signal });
  }

  focus(): void {
    this.stage.focus({ preventScroll: true, focusVisible: false } as FocusOptions);
  }

  holds(code: string): boolean {
    return this.#held.has(code);
  }

  get gamepad(): Gamepad | null {
    return navigator.getGamepads?.().find((pad) => pad?.connected) ?? null;
  }

  /** Puts a thumb stick beside the stage, and gives the function that says where to walk: x right and y down. */
  walker(arrowsToo: boolean): () => Vec2 {
    this.#walks = true;
    const pad = this.thumbs.appendChild(element("div", { className: "stick" }));
    const push = (stick: Vec2): void => {
      this.#stick = capped(stick);
      pad.style.cssText = `--x: ${this.#stick[0]}; --y: ${this.#stick[1]}`;
    };
    pad.onpointerdown = pad.onpointermove = ({ type, pointerId, offsetX, offsetY }) => {
      const middle = pad.clientWidth / 2;
      if (type === "pointerdown") pad.setPointerCapture(pointerId);
      if (pad.hasPointerCapture(pointerId)) push([(offsetX - middle) / 30, (offsetY - middle) / 30]);
    };
    pad.onlostpointercapture = () => push([0, 0]);

    const keys = Object.entries({ ...WASD, ...(arrowsToo ? ARROWS : {}) });
    return () => {
      const [x = 0, y = 0] = this.gamepad?.axes ?? [];
      const pushes = keys.filter(([code]) => this.holds(code)).map(([, way]) => way);
      if (Math.hypot(x, y) > 0.2) pushes.push([x, y]);
      return capped(pushes.reduce((sum, way) => [sum[0] + way[0], sum[1] + way[1]], this.#stick));
    };
  }

  dispose(): void {
    this.#listening.abort();
  }

  #track({ offsetX, offsetY }: PointerEvent): Vec2 {
    const [at, from] = [[offsetX, offsetY] as Vec2, this.#pressedAt];
    [this.cursor, this.byKeys] = [at, false];
    if (from && this.stroke.length === 0 && !isNear(at, from)) this.stroke = [from];
    if (from && this.stroke.length > 0 && this.stroke.length < 10_000) this.stroke.push(at);
    return at;
  }

  #press(event: PointerEvent): void {
    [this.#pressedAt, this.stroke] = [null, []];
    const at = this.#track(event);
    if (event.isPrimary) this.#down.clear();
    if (this.#down.add(event.pointerId).size > 1 || event.button !== 0) return;
    this.#pressedAt = at;
    this.#isRepeat = event.timeStamp - this.#lastTap.time < 300 && isNear(at, this.#lastTap.at);
    this.onPress(at, false);
  }

  #lift(event: PointerEvent): void {
    this.#down.delete(event.pointerId);
    if (this.#pressedAt && event.type === "pointerup") {
      const at = this.#track(event);
      this.#lastTap = { at, time: event.timeStamp };
      if (this.stroke.length > 0) this.onStroke(this.stroke);
      else this.onTap(at, { byKeys: false, isRepeat: this.#isRepeat });
    }
    [this.#pressedAt, this.stroke] = [null, []];
  }

  #keyDown(event: KeyboardEvent): void {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (event.target !== this.stage) {
      // No setting needs Escape, nor a game's letters, so those go back to play from anywhere.
      if (event.code !== "Escape" && !(this.#walks && event.code.startsWith("Key"))) return;
      event.preventDefault();
      this.focus();
    }
    this.#held.add(event.code);
    const way = ARROWS[event.code];
    const { clientWidth: width, clientHeight: height } = this.stage;
    const [x, y] = this.cursor ?? [width / 2, height / 2];
    if (this.onKey(event) || (way && this.#walks)) {
      event.preventDefault();
    } else if (way) {
      const step = event.shiftKey ? 2 : 12;
      const within = (value: number, end: number): number => Math.max(0, Math.min(value, end - 1));
      [this.cursor, this.byKeys] = [[within(x + way[0] * step, width), within(y + way[1] * step, height)], true];
      event.preventDefault();
    } else if (event.key === "Enter" && !this.#walks) {
      this.onPress([x, y], true);
      this.onTap([x, y], { byKeys: true, isRepeat: event.repeat });
    }
  }
}

function isNear(a: Vec2, b: Vec2): boolean {
  return Math.hypot(a[0] - b[0], a[1] - b[1]) <= WANDER;
}

function capped([x, y]: Vec2): Vec2 {
  const length = Math.max(1, Math.hypot(x, y));
  return [x / length, y / length];
}
