import type { Vec2 } from "pickwise";
import { element } from "./dom.js";
import { TURN } from "./maths.js";

export const COLOURS = {
  back: "#0a0e17",
  text: "#e8edf7",
  soft: "#9aa7c0",
  gold: "#ffc857",
  cyan: "#5ad1e6",
  red: "#ff6b7a",
  green: "#7be0a0",
  violet: "#b79cff",
};

export interface Ink {
  stroke?: string;
  fill?: string;
  width?: number;
  alpha?: number;
  dash?: number[];
}

/** Flat marks over the 3D view, in CSS pixels. */
export class Overlay {
  readonly canvas = element("canvas", { className: "overlay" });
  readonly context = this.canvas.getContext("2d") as CanvasRenderingContext2D;
  #width = 0;

  resize(width: number, height: number): void {
    this.#width = width;
    this.canvas.width = width * devicePixelRatio;
    this.canvas.height = height * devicePixelRatio;
  }

  clear(): void {
    this.context.reset();
    this.context.scale(devicePixelRatio, devicePixelRatio);
    this.context.lineJoin = this.context.lineCap = "round";
  }

  circle([x, y]: Vec2, radius: number, ink: Ink, share = 1): void {
    this.context.beginPath();
    this.context.arc(x, y, Math.max(0, radius), -TURN / 4, TURN * (share - 0.25));
    this.#paint(ink);
  }

  /** A line through the points, which is closed if it is filled. */
  path(points: readonly Vec2[], ink: Ink): void {
    this.context.beginPath();
    for (const [x, y] of points) this.context.lineTo(x, y);
    if (ink.fill) this.context.closePath();
    this.#paint(ink);
  }

  cross([x, y]: Vec2, size: number, ink: Ink): void {
    this.path(
      [
        [x - size, y],
        [x + size, y],
      ],
      ink,
    );
    this.path(
      [
        [x, y - size],
        [x, y + size],
      ],
      ink,
    );
  }

  /** A ring with a glow, which shows on any background. */
  halo(at: Vec2, radius: number, colour: string): void {
    this.circle(at, radius, { fill: colour, stroke: colour, width: 12, alpha: 0.2 });
    this.circle(at, radius, { stroke: COLOURS.back, width: 5, alpha: 0.6 });
    this.circle(at, radius, { stroke: colour, width: 2.5 });
  }

  text([x, y]: Vec2, text: string, colour: string, size = 12): void {
    Object.assign(this.context, { font: font(size), textAlign: "center", textBaseline: "middle", fillStyle: colour });
    this.context.globalAlpha = 1;
    this.context.fillText(text, x, y);
  }

  /** Text on a plate, which is kept inside the stage. */
  label([x, y]: Vec2, text: string, colour: string): void {
    this.context.font = font(12);
    const half = this.context.measureText(text).width / 2 + 8;
    const at: Vec2 = [Math.max(half + 4, Math.min(x, this.#width - half - 4)), Math.max(15, y)];
    this.context.beginPath();
    this.context.roundRect(at[0] - half, at[1] - 11, 2 * half, 22, 7);
    this.#paint({ fill: colour });
    this.text([at[0], at[1] + 0.5], text, COLOURS.back);
  }

  /** A measured length between two ends. */
  ruler(from: Vec2, to: Vec2, text: string): void {
    this.path([from, to], { stroke: COLOURS.back, width: 5, alpha: 0.6 });
    this.path([from, to], { stroke: COLOURS.text, width: 2 });
    this.label([(from[0] + to[0]) / 2, (from[1] + to[1]) / 2 - 18], text, COLOURS.text);
  }

  #paint({ stroke, fill, width = 1.5, alpha = 1, dash = [] }: Ink): void {
    const { context } = this;
    Object.assign(context, { globalAlpha: alpha, lineWidth: width, fillStyle: fill, strokeStyle: stroke });
    context.setLineDash(dash);
    if (fill) context.fill("evenodd");
    if (stroke) context.stroke();
  }
}

function font(size: number): string {
  return `600 ${size}px Inter, system-ui, sans-serif`;
}
