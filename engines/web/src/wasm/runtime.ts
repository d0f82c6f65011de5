// The wasm instance, and the life of one call: its room for arguments, its callbacks and its errors.

import { type ErrorCode, outOfMemory, PickwiseError } from "../error.js";
import * as abi from "./abi.js";
import { bytes, get, look, words } from "./values.js";

type Relay = "adjust" | "line_of_sight" | "transmission" | "progress" | "tier" | "priority" | "detector";

interface Exports extends abi.Functions, Record<`relay_${Relay}`, () => number> {
  memory: WebAssembly.Memory;
  __stack_pointer: WebAssembly.Global;
  start(): void;
  allocate(size: number): number;
  deallocate(address: number, size: number): void;
  cloud_save(cloud: number, context: number): number;
  cloud_open(size: number, context: number): number;
  mesh_send(mesh: number, context: number): void;
  mesh_receive(transfer: number, piece: number, length: number): number;
  mesh_finish(transfer: number): number;
}

type Callback = (number: number, address: number) => number;

/** Room for the arguments of ordinary calls, so that they allocate nothing. */
const SCRATCH = 1 << 16;

const CODES: Partial<Record<(typeof abi.namesOfStatus)[number], ErrorCode>> = {
  idTaken: "idTaken",
  unknownId: "unknownId",
  busy: "busy",
  panic: "fault",
};
const SHORT = abi.namesOfStatus.indexOf("shortBuffer");

export let wasm: Exports;
/** How many calls are under way: more than one inside a callback. */
export let depth = 0;
let [top, end, stackBase] = [0, 0, 0];
let exhausted = false;
/** Where the call under way panicked, and why. */
let panic: string | null = null;
/** An exception cannot pass through wasm without harm, so one from a callback waits here for the call to end. */
let thrown: { error: unknown } | null = null;
const callbacks: Callback[] = [];
const blocks: [address: number, size: number][] = [];

export async function instantiate(module: WebAssembly.Module): Promise<WebAssembly.Module> {
  const host = {
    exhausted(): void {
      exhausted = true;
    },
    panicked(at: number, length: number): void {
      look(wasm.memory);
      panic = get.text(at >>> 0, (at >>> 0) + length).replace("\n", " ");
    },
    call(context: number, number: number, address: number): number {
      if (thrown) return 0;
      look(wasm.memory);
      const stack = wasm.__stack_pointer.value;
      try {
        return (callbacks[context] as Callback)(number, address >>> 0);
      } catch (error) {
        thrown = { error };
        return 0;
      } finally {
        wasm.__stack_pointer.value = stack;
      }
    },
  };
  const { exports } = await WebAssembly.instantiate(module, { host });
  // Some names end in the header's revision, which C programs get from a macro.
  const named = Object.entries(exports).map(([name, value]) => [name.replace(/_v\d+$/, ""), value]);
  wasm = Object.fromEntries(named) as Exports;
  wasm.start();
  stackBase = wasm.__stack_pointer.value;
  top = wasm.allocate(SCRATCH);
  end = top + SCRATCH;
  look(wasm.memory);
  return module;
}

/** Runs `work`, and then gives back the room and the callbacks that it took. */
export function call<T>(work: () => T): T {
  if (!wasm) throw new Error("pickwise is not loaded yet: await init() first");
  const mark = top;
  const callbackCount = callbacks.length;
  const blockCount = blocks.length;
  depth++;
  exhausted = false;
  panic = null;
  try {
    return work();
  } catch (error) {
    if (!(error instanceof WebAssembly.RuntimeError)) throw error;
    if (depth === 1) wasm.__stack_pointer.value = stackBase;
    look(wasm.memory);
    throw exhausted ? outOfMemory() : new PickwiseError("fault", `a fault in pickwise: ${panic ?? error.message}`);
  } finally {
    depth--;
    top = mark;
    while (callbacks.length > callbackCount) callbacks.pop();
    while (blocks.length > blockCount) wasm.deallocate(...(blocks.pop() as [number, number]));
  }
}

/** Memory until the end of the call, with anything in it. */
export function room(size: number): number {
  if (size <= end - top) {
    const at = top;
    top += (size + 7) & ~7;
    return at;
  }
  const at = size < 2 ** 31 ? wasm.allocate(size) >>> 0 : 0;
  look(wasm.memory);
  if (at === 0) throw outOfMemory();
  blocks.push([at, size]);
  return at;
}

/** As {@link room}, for a small struct that has no defaults but zeros. */
export function zeroed(size: number): number {
  const at = room(size);
  for (let word = at >>> 2, last = word + (size >>> 2); word < last; word++) words[word] = 0;
  return at;
}

/** A copy of an array, until the end of the call. */
export function copied(array: ArrayBufferView): number {
  const at = room(array.byteLength);
  bytes.set(new Uint8Array(array.buffer, array.byteOffset, array.byteLength), at);
  return at;
}

/** A struct with its defaults. */
export function defaults(size: number, init: (at: number, size: number, kind: number) => number, kind = 0): number {
  const at = room(size);
  check(init(at, size, kind));
  return at;
}

/** Gives the context by which wasm can call back until the end of the call. Those that follow take the next numbers. */
export function lend(...lent: Callback[]): number {
  return callbacks.push(...lent) - lent.length;
}

/** Follows every call into wasm. */
export function check(status: number): void {
  look(wasm.memory);
  if (thrown) {
    const { error } = thrown;
    thrown = null;
    throw error;
  }
  if (status === 0) return;
  const camel = (name: string): string => name.replace(/_([a-z])/g, (_, letter: string) => letter.toUpperCase());
  const message = get.text(wasm.pw_last_error() >>> 0).replace(/`\w+`/g, camel);
  throw new PickwiseError(
    exhausted ? "outOfMemory" : (CODES[abi.namesOfStatus[status] ?? "panic"] ?? "invalid"),
    message,
  );
}

/** The result that a call writes to the place that it is given. */
export function result<T>(size: number, read: (at: number) => T, ask: (at: number) => number): T {
  const at = room(size);
  check(ask(at));
  return read(at);
}

/** A result that may not be there. */
export function optional<T>(
  size: number,
  read: (at: number) => T,
  ask: (at: number, found: number) => number,
): T | null {
  const [at, found] = [room(size), room(4)];
  check(ask(at, found));
  return get.bool(found) ? read(at) : null;
}

type Lister = (items: number, capacity: number, count: number) => number;

/** Where a list is, and its length. A list that is longer than `capacity` is asked for twice. */
export function listed(
  size: number,
  ask: Lister,
  capacity = Math.floor(SCRATCH / 4 / size),
): [at: number, count: number] {
  const [count, at] = [room(4), room(size * capacity)];
  const status = ask(at, capacity, count);
  check(status === SHORT ? 0 : status);
  return status === SHORT ? listed(size, ask, get.u32(count)) : [at, get.u32(count)];
}

export function list<T>(size: number, read: (at: number) => T, ask: Lister): T[] {
  return readAll(...listed(size, ask), size, read);
}

export function readAll<T>(at: number, count: number, size: number, read: (at: number) => T): T[] {
  const items: T[] = [];
  for (let i = 0; i < count; i++) items.push(read(at + i * size));
  return items;
}
