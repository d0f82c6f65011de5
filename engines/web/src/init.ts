import { compile, type WasmSource } from "./platform.js";
import { instantiate } from "./wasm/runtime.js";

/**
 * To a browser and to most bundlers, "pickwise/../name" is "./name". Vite 7's dev server moves this file away from its
 * neighbours, and then takes it for a path in the package, which `exports` lists. Workers are named in the same way.
 */
export const wasmUrl = (): URL => new URL("pickwise/../pickwise.wasm", import.meta.url);

let loading: Promise<WebAssembly.Module> | undefined;

export function load(source?: WasmSource): Promise<WebAssembly.Module> {
  loading ??= compile(source ?? wasmUrl())
    .then(instantiate)
    .catch((error: unknown) => {
      loading = undefined;
      throw error;
    });
  return loading;
}

/**
 * Loads the library, once for each page or worker. Await it before anything else.
 *
 * `source` is only for when `pickwise.wasm` is not served beside this file.
 */
export async function init(source?: WasmSource): Promise<void> {
  await load(source);
}
