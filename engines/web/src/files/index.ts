import { invalid } from "../error.js";
import { compile, type WasmSource } from "../platform.js";
import { only } from "../wasm/values.js";
import { type JobOptions, run, type Script } from "../worker/job.js";
import type { FileContent } from "./content.js";
import type { Request } from "./reader.js";

export type { FileContent };

export interface ReadOptions extends JobOptions {
  /** Stands in messages, and lends its extension. A `File` has its own. */
  name?: string;
  /** Names a text file's x, y and z columns, by heading or by number from 1: "east,north,level" or "2,3,4". */
  columns?: string;
  /** Only for when `files.wasm` is not served beside this file. */
  wasm?: WasmSource;
}

// init.ts says why the addresses are spelled so.
const wasmUrl = (): URL => new URL("pickwise/../files.wasm", import.meta.url);

const reader: Script = {
  start: () => new Worker(new URL("pickwise/../reader.js", import.meta.url), { type: "module" }),
  url: () => new URL("reader.js", wasmUrl()),
};

let readers: WebAssembly.Module | undefined;

/** Reads a cloud or a mesh in a worker. The readers are downloaded at the first call. */
export async function readFile(source: Blob | BufferSource, options: ReadOptions = {}): Promise<FileContent> {
  only(options, ["name", "columns", "wasm", "progress", "signal"], "ReadOptions");
  if (!(source instanceof Blob || source instanceof ArrayBuffer || ArrayBuffer.isView(source))) {
    throw invalid("source", `must be a File, a Blob or bytes, not ${source}; for an address, fetch it first`);
  }
  const file = source instanceof Blob ? source : new Blob([source]);
  readers ??= await compile(options.wasm ?? wasmUrl());
  const name = options.name ?? (source as Partial<File>).name ?? "the file";
  const request: Request = { module: readers, file, name, columns: options.columns ?? "" };
  return run(reader, request, [], options);
}
