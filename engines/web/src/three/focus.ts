import { Ray, type Sphere, Vector3 } from "three";
import { type Matrices, type Pixel, rayAt } from "../index.js";

/** More pixels than any preset reaches. For a ray, a degree is 40 pixels. */
const [CURSOR_REACH, LASER_REACH] = [120, 600];

/** An aim whose camera is that of three.js. */
export type ThreeAim = { from: Vector3; dir: Vector3 } | { camera: Matrices; pixel: Pixel };

/** The cone around an aim. Work that is costly to do for everything is done first, or only, for what is in it. */
export class Focus {
  readonly ray: Ray;
  readonly #reach: number;
  readonly #axis: Vector3;
  /** A pixel is `base + slope · depth` long in the world. */
  readonly #base: number = 0;
  readonly #slope: number = 0;

  constructor(aim: ThreeAim) {
    if (!("camera" in aim)) {
      [this.ray, this.#axis] = [new Ray(aim.from, aim.dir), aim.dir];
      [this.#reach, this.#slope] = [LASER_REACH, Math.PI / 180 / 40];
      return;
    }
    const { view, projection } = aim.camera;
    const { from, dir } = rayAt(aim.camera, aim.pixel);
    [this.ray, this.#reach] = [new Ray(new Vector3(...from), new Vector3(...dir)), CURSOR_REACH];
    this.#axis = new Vector3(view[2], view[6], view[10]).negate();
    if (projection[11] === 0) this.#base = 1 / zoomOf(aim.camera) / this.#axis.length();
    else this.#slope = 1 / zoomOf(aim.camera);
    this.#axis.normalize();
  }

  /** The world length of a pixel at a place. */
  pixelAt(point: Vector3, deeper = 0): number {
    return this.#base + this.#slope * Math.max(0, point.dot(this.#axis) - this.ray.origin.dot(this.#axis) + deeper);
  }

  holds({ center, radius }: Sphere): boolean {
    return this.ray.distanceToPoint(center) <= radius + this.#reach * this.pixelAt(center, radius);
  }
}

/** The pixels to a unit of view space, at a depth of 1. */
export function zoomOf({ projection, viewport }: Matrices): number {
  return (Math.abs(projection[5] as number) * (viewport[3] as number)) / 2;
}
