import { Cloud, type CloudOptions, Parcel } from "../cloud.js";
import { load } from "../init.js";
import type { Positions } from "../types/geometry.js";
import { floats } from "../wasm/arguments.js";
import { check, wasm } from "../wasm/runtime.js";
import type { Request } from "./builder.js";
import { type JobOptions, run, type Script } from "./job.js";

const builder: Script = {
  start: () => new Worker(new URL("./builder.js", import.meta.url), { type: "module" }),
  name: "./builder.js",
  base: import.meta.url,
};

/** Indexes points in a worker, while this thread goes on drawing. The array stays yours, and is read at once. */
export async function buildCloud(positions: Positions, options: CloudOptions & JobOptions = {}): Promise<Cloud> {
  const copy = floats(positions, "positions").slice();
  const request: Request = { module: await load(), positions: copy, stride: options.stride, classes: options.classes };
  const parcel = new Parcel(await run<ArrayBuffer[]>(builder, request, [copy.buffer], options));
  await prepareMemory(parcel.size);
  options.signal?.throwIfAborted();
  return new Cloud(parcel);
}

/** The first touch of fresh memory costs more than the copy into it, so it is done a little at a time between frames. */
async function prepareMemory(size: number): Promise<void> {
  const STEP = 8 << 20;
  const blocks: number[] = [];
  while (blocks.length < Math.floor(size / STEP)) {
    blocks.push(wasm.allocate(STEP));
    check(0);
    // Unlike a timer, a message is not held back in a tab that is hidden.
    const { port1, port2 } = new MessageChannel();
    await new Promise((resume) => {
      port1.onmessage = resume;
      port2.postMessage(null);
    });
    port1.close();
  }
  for (const block of blocks) wasm.deallocate(block, STEP);
}
