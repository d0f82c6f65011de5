import { Cloud, type CloudOptions, Parcel } from "../cloud.js";
import { load, wasmUrl } from "../init.js";
import { type Mesh, unpack } from "../mesh.js";
import { pause } from "../platform.js";
import type { Positions } from "../types/geometry.js";
import { floats } from "../wasm/arguments.js";
import { check, wasm } from "../wasm/runtime.js";
import { only, whole } from "../wasm/values.js";
import type { Request } from "./builder.js";
import { type JobOptions, run, type Script } from "./job.js";

const builder: Script = {
  start: () => new Worker(new URL("pickwise/../builder.js", import.meta.url), { type: "module" }),
  url: () => new URL("builder.js", wasmUrl()),
};

/** Indexes points in a worker, while this thread goes on drawing. The array stays yours, and is read at once. */
export async function buildCloud(positions: Positions, options: CloudOptions & JobOptions = {}): Promise<Cloud> {
  only(options, ["stride", "classes", "progress", "signal"], "CloudOptions");
  const copy = floats(positions, "positions").slice();
  const request: Request = { module: await load(), positions: copy, stride: options.stride, classes: options.classes };
  const parcel = new Parcel(await run<ArrayBuffer[]>(builder, request, [copy.buffer], options));
  await prepareMemory(parcel.size);
  options.signal?.throwIfAborted();
  return new Cloud(parcel);
}

/** Indexes triangles in a worker, while this thread goes on drawing. The arrays stay yours, and are read at once. */
export async function buildMesh(
  vertices: Positions,
  indices?: ArrayLike<number>,
  options: JobOptions = {},
): Promise<Mesh> {
  const copy = indices && (indices instanceof Uint32Array ? indices.slice() : Uint32Array.from(indices, asIndex));
  return buildOwnMesh(floats(vertices, "vertices").slice(), copy, options);
}

const asIndex = (index: number): number => whole(index, "indices", 2 ** 32 - 1);

/** As {@link buildMesh}, for arrays that are given up to the worker. */
export async function buildOwnMesh(
  vertices: Float32Array | Float64Array,
  indices: Uint32Array | undefined,
  options: JobOptions,
): Promise<Mesh> {
  const request: Request = { module: await load(), vertices, indices };
  const transfer = [vertices.buffer, ...(indices ? [indices.buffer] : [])] as ArrayBuffer[];
  return unpack(await run<ArrayBuffer[]>(builder, request, transfer, options), options.signal);
}

/** The first touch of fresh memory costs more than the copy into it, so it is done a little at a time between frames. */
async function prepareMemory(size: number): Promise<void> {
  const STEP = 8 << 20;
  const blocks: number[] = [];
  while (blocks.length < Math.floor(size / STEP)) {
    blocks.push(wasm.allocate(STEP));
    check(0);
    await pause();
  }
  for (const block of blocks) wasm.deallocate(block, STEP);
}
