import type { Matrices, Vec2 } from "pickwise";
import { cameraOf } from "pickwise/three";
import { PerspectiveCamera, Scene, Vector3, WebGLRenderer } from "three";
import { OrbitControls } from "three/addons/controls/OrbitControls.js";
import { element, write } from "./dom.js";
import { Input } from "./input.js";
import { COLOURS, Overlay } from "./overlay.js";
import { Panel } from "./panel.js";
import { Timing } from "./timing.js";

export interface Demo {
  name: string;
  title: string;
  about: string;
  hint: string;
  touchHint: string;
  /** What the timing is of. */
  query: string;
  /** Sets the scene up, and gives the function that draws a frame. Times are in seconds. */
  start(shell: Shell): (time: number, elapsed: number) => void;
}

/** All that the scenes have in common. */
export class Shell {
  readonly renderer = new WebGLRenderer({ antialias: true });
  readonly world = new Scene();
  readonly camera = new PerspectiveCamera(45, 1, 0.1, 500);
  readonly overlay = new Overlay();
  readonly panel = new Panel();
  readonly stage: HTMLElement;
  /** Holds a thumb stick and buttons, beside the stage. */
  readonly thumbs = element("div", { className: "thumbs" });
  readonly input: Input;
  readonly timing: Timing;
  /** Whether the visitor has asked for less motion. */
  readonly calm = matchMedia("(prefers-reduced-motion: reduce)").matches;
  width = 1;
  height = 1;
  /** Set when the camera or the stage's size changes, for scenes that draw only then to clear. */
  stale = true;
  onFiles: (files: File[]) => void = () => {};
  readonly #status = element("div", { className: "status", role: "status" });
  readonly #owned: { dispose(): void }[] = [];
  readonly #point = new Vector3();

  constructor(main: HTMLElement, demo: Demo) {
    const { renderer, overlay, panel } = this;
    const byTouch = matchMedia("(pointer: coarse)").matches;
    const hint = (): HTMLElement => element("div", { className: "hint" }, byTouch ? demo.touchHint : demo.hint);
    renderer.domElement.className = "view";
    renderer.setClearColor(COLOURS.back);
    this.timing = new Timing(demo.query);
    this.stage = element("div", {
      className: "stage",
      tabIndex: 0,
      role: "application",
      ariaLabel: `${demo.name}. ${demo.hint}`,
    });
    this.stage.append(renderer.domElement, overlay.canvas);
    this.input = this.own(new Input(this.stage, renderer.domElement, this.thumbs));
    panel.root.append(element("h2", {}, demo.title), element("p", {}, demo.about), hint());
    // Nothing lies over the stage, so that nothing can cover the game.
    const bar = element("div", { className: "bar" }, this.#status, this.timing.root);
    main.replaceChildren(element("section", { className: "play" }, bar, this.stage, this.thumbs, hint()), panel.root);
    this.input.focus();
    panel.onPointed = () => this.input.focus();

    this.#fit();
    const frame = demo.start(this);
    let [time, last] = [0, performance.now()];
    renderer.setAnimationLoop(() => {
      // A slow frame slows the world down, and does not make it jump.
      const now = performance.now();
      const elapsed = Math.min((now - last) / 1000, 0.1);
      [time, last] = [time + elapsed, now];
      this.#fit();
      overlay.clear();
      frame(time, elapsed);
      if (this.input.byKeys && this.input.cursor) overlay.cross(this.input.cursor, 8, { stroke: COLOURS.text });
    });
  }

  /** The camera as pickwise takes it, in the stage's pixels. */
  get view(): Matrices {
    return cameraOf(this.camera, [0, 0, this.width, this.height]);
  }

  say(text: string, bad = false): void {
    write(this.#status, text);
    this.#status.classList.toggle("bad", bad);
  }

  /** Buttons for a thumb. */
  buttons(...buttons: [text: string, label: string, act: () => void][]): void {
    // While a thumb is on the stick, a second finger makes no click. A click from the keys has no `detail`.
    const made = buttons.map(([text, ariaLabel, act]) =>
      element("button", { ariaLabel, onpointerdown: act, onclick: ({ detail }) => detail || act() }, text),
    );
    this.thumbs.append(element("div", { className: "keys" }, ...made));
  }

  /** A pixel of the stage in the coordinates of `clientX` and `clientY`, as a picker takes it. */
  inWindow([x, y]: Vec2): Vec2 {
    const { left, top } = this.stage.getBoundingClientRect();
    return [left + x, top + y];
  }

  /** Has a thing disposed of when the scene closes. */
  own<T extends { dispose(): void }>(thing: T): T {
    this.#owned.push(thing);
    return thing;
  }

  orbit(): OrbitControls {
    const controls = this.own(new OrbitControls(this.camera, this.renderer.domElement));
    controls.addEventListener("change", () => {
      this.stale = true;
    });
    return controls;
  }

  pixelOf(at: Vector3 | readonly number[]): Vec2 {
    const { x, y } = this.#load(at).project(this.camera);
    return [((1 + x) * this.width) / 2, ((1 - y) * this.height) / 2];
  }

  /** How many pixels a world unit spans at a place: less than none behind the camera. */
  zoomAt(at: Vector3 | readonly number[]): number {
    const depth = -this.#load(at).applyMatrix4(this.camera.matrixWorldInverse).z;
    return ((this.camera.projectionMatrix.elements[5] as number) * this.height) / (2 * depth);
  }

  render(): void {
    this.renderer.render(this.world, this.camera);
  }

  close(): void {
    this.renderer.setAnimationLoop(null);
    for (const thing of this.#owned.splice(0).reverse()) thing.dispose();
    this.renderer.dispose();
    this.renderer.forceContextLoss();
  }

  #load(at: Vector3 | readonly number[]): Vector3 {
    return at instanceof Vector3 ? this.#point.copy(at) : this.#point.fromArray(at);
  }

  #fit(): void {
    const [width, height] = [Math.max(1, this.stage.clientWidth), Math.max(1, this.stage.clientHeight)];
    if (width === this.width && height === this.height) return;
    [this.width, this.height, this.stale] = [width, height, true];
    this.renderer.setPixelRatio(Math.min(devicePixelRatio, 2));
    this.renderer.setSize(width, height, false);
    this.overlay.resize(width, height);
    this.camera.aspect = width / height;
    // A narrow stage sees as much from side to side as a wide one does.
    this.camera.zoom = Math.min(1, this.camera.aspect / 1.25);
    this.camera.updateProjectionMatrix();
  }
}
