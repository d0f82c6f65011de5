import type { Vec3 } from "../types/geometry.js";

/** What a file holds, in its own coordinates. */
export interface FileContent {
  format: "LAS" | "LAZ" | "PLY" | "PCD" | "E57" | "text" | "glTF" | "OBJ" | "STL" | "Draco";
  /** How many points are finite, and how many records and triangles were left out. A mesh's vertices are not points. */
  points: number;
  skipped: number;
  /** The box around all points and triangles, if there are any. */
  min: Vec3 | null;
  max: Vec3 | null;
  /** What the user should know about how the file was read. */
  warnings: string[];
  /** Each record's x, y and z, for a `Cloud`. A skipped record keeps its place, and is not finite. */
  positions: Float64Array;
  /** Each record's LAS class, and its red, green and blue, if the file has any. */
  classes: Uint8Array | undefined;
  colours: Uint8Array | undefined;
  /** The triangles, for a `Mesh`. */
  vertices: Float64Array;
  indices: Uint32Array;
}
