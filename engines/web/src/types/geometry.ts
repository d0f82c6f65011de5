/** x, y and z: an array, a typed array, or an object such as a three.js `Vector3`. */
export type Vector = ArrayLike<number> | { readonly x: number; readonly y: number; readonly z: number };

export type Vec2 = [x: number, y: number];
export type Vec3 = [x: number, y: number, z: number];

/** x to the right and y down from the window's top left corner, in device pixels. */
export type Pixel = ArrayLike<number> | { readonly x: number; readonly y: number };

/** x, y, z and w. */
export type Quaternion =
  ArrayLike<number> | { readonly x: number; readonly y: number; readonly z: number; readonly w: number };

/** A 4×4 matrix, column-major. */
export type Matrix = ArrayLike<number>;

/** A matrix, or a three.js `Matrix4`. */
export type Transform = Matrix | { readonly elements: Matrix };

/** `[a, b, c, d]`, which keeps where `a·x + b·y + c·z + d ≥ 0`; or a three.js `Plane`. */
export type Plane = ArrayLike<number> | { readonly normal: Vector; readonly constant: number };

/** x, y and z of one point after another. */
export type Positions = Float32Array | Float64Array | readonly number[];

export interface Ray {
  from: Vector;
  /** Of any length but zero. */
  dir: Vector;
}

/** A three.js `Ray`. */
export interface ThreeRay {
  origin: Vector;
  direction: Vector;
}

interface View {
  /** The part of the window that is drawn to, in device pixels: x, y, width and height. */
  viewport: ArrayLike<number>;
  /** Device pixels per logical pixel. 1 by default. */
  scale?: number;
}

/** A right-handed camera, by where it stands and what it looks at. */
export interface Pose extends View {
  eye?: Vector;
  lookAt?: Vector;
  /** The scene's by default, or y where there is no scene. */
  up?: Vector;
  /** The vertical field of view in degrees. 60 by default. */
  fov?: number;
  /** The height of the view in world units, which makes the camera orthographic. */
  height?: number;
  near?: number;
  far?: number;
}

/** A camera by an engine's own matrices, with clip y up. */
export interface Matrices extends View {
  view: Matrix;
  projection: Matrix;
  /** What the projection maps near and far to: "-1..1" in WebGL, which is the default, and "0..1" in WebGPU. */
  depth?: "-1..1" | "0..1" | "1..0";
}

export type Camera = Pose | Matrices;

/** Where the user points: along a ray, or at a camera's pixel. */
export type Aim = Ray | ThreeRay | { camera: Camera; pixel: Pixel };

/** A part of the screen. A polygon has 3 to 10,000 corners, and is filled by the even-odd rule. */
export type Region =
  { polygon: readonly Pixel[] } | { rectangle: readonly [Pixel, Pixel] } | { circle: Pixel; radius: number };
