// Node's modules are asked for by name at run time, so that a bundler sees no import of them.

export interface NodePort {
  on(name: string, listener: (value: never) => void): void;
  postMessage(message: unknown, transfer?: Transferable[]): void;
  terminate(): void;
}

interface NodeModules {
  "node:fs/promises": { readFile(url: URL): Promise<BufferSource> };
  "node:worker_threads": { Worker: new (url: URL, options: object) => NodePort; parentPort: NodePort | null };
}

/** Undefined in a browser. */
export function nodeModule<K extends keyof NodeModules>(name: K): NodeModules[K] | undefined {
  const { process } = globalThis as { process?: { getBuiltinModule?(name: string): unknown } };
  return process?.getBuiltinModule?.(name) as NodeModules[K] | undefined;
}

/** A wasm module: its address, its bytes, or itself. */
export type WasmSource = string | URL | BufferSource | WebAssembly.Module;

export async function compile(source: WasmSource): Promise<WebAssembly.Module> {
  if (source instanceof WebAssembly.Module) return source;
  if (typeof source !== "string" && !(source instanceof URL)) return WebAssembly.compile(source as BufferSource);

  const files = `${source}`.startsWith("file:") && nodeModule("node:fs/promises");
  if (files) return WebAssembly.compile(await files.readFile(new URL(source)));
  const response = await fetch(source);
  if (!response.ok) throw new Error(`pickwise could not load ${source}: status ${response.status}`);
  if (response.headers.get("content-type")?.startsWith("text/html")) {
    throw new Error(`pickwise could not load ${source}: the server sent a page in its place; serve the file there`);
  }
  // Many a plain file server does not know wasm's type, without which streaming is refused.
  const streams = response.headers.get("content-type") === "application/wasm";
  return streams ? WebAssembly.compileStreaming(response) : WebAssembly.compile(await response.arrayBuffer());
}

/** Gives the page its turn. Unlike a timer, a message is not held back in a tab that is hidden. */
export async function pause(): Promise<void> {
  const { port1, port2 } = new MessageChannel();
  await new Promise((resume) => {
    port1.onmessage = resume;
    port2.postMessage(null);
  });
  port1.close();
}
