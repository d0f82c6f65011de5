import { type Camera as ThreeCamera, WebGPUCoordinateSystem } from "three";
import type { Matrices, Vec2 } from "../index.js";
import { same } from "./geometry.js";

type Box = [x: number, y: number, width: number, height: number];

/** How each `object-fit` scales a picture, from the scales that would fill its box across and down. */
const FITS: Partial<Record<string, (...fills: number[]) => number>> = {
  contain: Math.min,
  cover: Math.max,
  none: () => 1,
  "scale-down": (...fills) => Math.min(1, ...fills),
};

/** Brings a camera's matrices up to date, unless they are set by hand, which the renderer also leaves alone. */
export function renew(camera: ThreeCamera): void {
  if (camera.matrixWorldAutoUpdate) camera.updateWorldMatrix(true, false);
}

/** A three.js camera as pickwise takes it, with a viewport such as that of {@link viewportOf}. */
export function cameraOf(camera: ThreeCamera, viewport: ArrayLike<number>): Matrices {
  renew(camera);
  const forward = camera.coordinateSystem === WebGPUCoordinateSystem ? "0..1" : "-1..1";
  return {
    view: camera.matrixWorldInverse.toArray(),
    projection: camera.projectionMatrix.toArray(),
    depth: camera.reversedDepth ? "1..0" : forward,
    viewport,
  };
}

/**
 * Where a canvas's picture is drawn, in the coordinates of an event's `clientX` and `clientY`.
 *
 * These are CSS pixels, so a rule reaches as far on a dense display as on any other.
 */
export function viewportOf(canvas: HTMLElement): Box {
  const outer = canvas.getBoundingClientRect();
  const style = canvas.ownerDocument?.defaultView?.getComputedStyle(canvas);
  if (!style) return [outer.left, outer.top, outer.width, outer.height];

  const length = (name: string): number => Number.parseFloat(style.getPropertyValue(name)) || 0;
  const inset = (side: string): number => length(`border-${side}-width`) + length(`padding-${side}`);
  const axis = (size: "width" | "height", start: "left" | "top", end: string) => {
    const insets = inset(start) + inset(end);
    const whole = length(size) + (style.boxSizing === "border-box" ? 0 : insets);
    // The style's lengths are from before any CSS scaling, and the rectangle's from after it.
    const zoom = (whole > 0 && outer[size] / whole) || 1;
    const picture = (canvas as HTMLCanvasElement)[size];
    return { zoom, from: outer[start] + inset(start) * zoom, room: outer[size] / zoom - insets, picture };
  };
  const axes = [axis("width", "left", "right"), axis("height", "top", "bottom")];
  const fit = FITS[style.objectFit]?.(...axes.map(({ room, picture }) => room / picture));
  const [[x, width], [y, height]] = axes.map(({ zoom, from, room, picture }, i) => {
    const size = fit && picture ? fit * picture : room;
    const place = style.objectPosition.split(" ")[i] ?? "";
    const shift = (Number.parseFloat(place) || 0) * (place.endsWith("%") ? (room - size) / 100 : 1);
    return [from + shift * zoom, size * zoom];
  }) as [Vec2, Vec2];
  return [x, y, width, height];
}

/** A canvas's {@link viewportOf}. Reading its style costs more than a pick, so that is done only after a change. */
export class Viewport {
  #sizes: number[] = [];
  /** From the corner of the canvas's border. */
  #inner: Box = [0, 0, 0, 0];

  constructor(private readonly canvas: HTMLElement) {}

  get box(): Box {
    const { left, top, width, height } = this.canvas.getBoundingClientRect();
    const picture = this.canvas as HTMLCanvasElement;
    const sizes = [width, height, picture.width, picture.height];
    if (!same(sizes, this.#sizes)) {
      const [x, y, ...size] = viewportOf(this.canvas);
      [this.#sizes, this.#inner] = [sizes, [x - left, y - top, ...size]];
    }
    const inner = this.#inner;
    return [left + inner[0], top + inner[1], inner[2], inner[3]];
  }

  /** For a change of style that leaves the sizes alone. */
  forget(): void {
    this.#sizes = [];
  }
}
