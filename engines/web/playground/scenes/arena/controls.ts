import type { Action } from "pickwise";
import type { Shell } from "../../shell/shell.js";

type Command = Action | "fire";

const KEYS: Record<string, Command> = {
  ArrowLeft: "left",
  ArrowRight: "right",
  Space: "interact",
  Enter: "interact",
  Escape: "clear",
  KeyF: "fire",
};
/** By the standard gamepad's numbers: A, B, X, the bumpers, and left and right on the pad. */
const BUTTONS: Record<number, Command> = {
  0: "interact",
  1: "clear",
  2: "fire",
  4: "previous",
  5: "next",
  14: "left",
  15: "right",
};
const THUMB: [string, string, Command][] = [
  ["‹", "Left", "left"],
  ["›", "Right", "right"],
  ["Next", "Next", "next"],
  ["Hit", "Hit", "interact"],
  ["Fire", "Fire", "fire"],
];

/** Turns keys, clicks, thumbs and a gamepad into targeting's actions. */
export class Controls {
  #actions: Command[] = [];
  #dragged = 0;
  readonly #down = new Set<number>();

  constructor(private readonly shell: Shell) {
    const { input, renderer, panel } = shell;
    input.onTap = (click) => this.#actions.push({ click });
    input.onKey = ({ code, shiftKey }) => {
      // Tab is the game's here, so P is the way out for someone with no mouse.
      if (code === "KeyP") panel.root.querySelector<HTMLElement>("select, input")?.focus();
      const action = code === "Tab" ? (shiftKey ? "previous" : "next") : KEYS[code];
      if (action) this.#actions.push(action);
      return action !== undefined;
    };
    let lastX = 0;
    renderer.domElement.onpointerdown = renderer.domElement.onpointermove = ({ type, buttons, clientX }) => {
      if (type === "pointermove" && buttons) this.#dragged += clientX - lastX;
      lastX = clientX;
    };
    shell.buttons(
      ...THUMB.map(([text, label, action]): [string, string, () => void] => [
        text,
        label,
        () => this.#actions.push(action),
      ]),
    );
  }

  /** What has been asked for since the last frame. */
  take(): Command[] {
    const pad = this.shell.input.gamepad;
    for (const [number, { pressed }] of pad?.buttons.entries() ?? []) {
      const action = BUTTONS[number];
      if (action && pressed && !this.#down.has(number)) this.#actions.push(action);
      this.#down[pressed ? "add" : "delete"](number);
    }
    const [, , x = 0, y = 0] = pad?.axes ?? [];
    return [...this.#actions.splice(0), pad ? { flick: [x, -y] } : "update"];
  }

  /** The radians to turn left by in this frame. */
  turn(elapsed: number): number {
    const { input } = this.shell;
    const held = (code: string, trigger: number): number =>
      Number(input.holds(code)) + (input.gamepad?.buttons[trigger]?.value ?? 0);
    const turn = 2 * elapsed * (held("KeyQ", 6) - held("KeyE", 7)) - this.#dragged / 200;
    this.#dragged = 0;
    return turn;
  }
}
