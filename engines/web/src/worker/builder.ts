import { Cloud, type CloudOptions, save } from "../cloud.js";
import { Mesh, pack } from "../mesh.js";
import { instantiate } from "../wasm/runtime.js";
import { serve } from "./job.js";

type Floats = Float32Array | Float64Array;

export type Request = { module: WebAssembly.Module } & (
  | ({ positions: Floats } & Omit<CloudOptions, "progress">)
  | { vertices: Floats; indices: Uint32Array | undefined }
);

serve(async (request: Request, progress) => {
  await instantiate(request.module);
  const pieces =
    "vertices" in request
      ? pack(new Mesh(request.vertices, request.indices))
      : save(new Cloud(request.positions, { stride: request.stride, classes: request.classes, progress })).pieces;
  return [pieces, pieces];
});
