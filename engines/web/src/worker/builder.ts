import { Cloud, type CloudOptions, save } from "../cloud.js";
import { instantiate } from "../wasm/runtime.js";
import { serve } from "./job.js";

export interface Request extends Omit<CloudOptions, "progress"> {
  module: WebAssembly.Module;
  positions: Float32Array | Float64Array;
}

serve(async ({ module, positions, ...options }: Request, progress) => {
  await instantiate(module);
  const { pieces } = save(new Cloud(positions, { ...options, progress }));
  return [pieces, pieces];
});
