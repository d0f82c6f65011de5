// Plain values in wasm memory. Whatever is put there is checked first, since JavaScript would turn anything into a number.

import { invalid, type PickwiseError } from "../error.js";
import type { Vec2, Vec3 } from "../types/geometry.js";

export type Numbers =
  | ArrayLike<number>
  | { readonly elements: ArrayLike<number> }
  | { readonly x: number; readonly y: number; readonly z?: number; readonly w?: number };

export let bytes = new Uint8Array();
export let words = new Uint32Array();
export let doubles = new Float64Array();

/** Memory that grows leaves every view of it empty. */
export function look(memory: WebAssembly.Memory): void {
  if (bytes.length > 0) return;
  const { buffer } = memory;
  [bytes, words, doubles] = [new Uint8Array(buffer), new Uint32Array(buffer), new Float64Array(buffer)];
}

const shown = (value: unknown): string => (typeof value === "string" ? JSON.stringify(value) : String(value));

export function number(value: unknown, name: string): number {
  if (typeof value !== "number") throw invalid(name, `must be a number, not ${shown(value)}`);
  return value;
}

export function whole(value: number, name: string, most = Number.MAX_SAFE_INTEGER): number {
  if (Number.isInteger(value) && value >= 0 && value <= most) return value;
  throw invalid(name, `must be a whole number from 0 to ${most}, not ${shown(value)}`);
}

/** An id, as a call takes it. */
export function id64(id: number, name = "id"): bigint {
  return BigInt(whole(id, name));
}

/** Takes negative numbers too, which is what `~` and `1 << 31` give. */
export function bits(value: number, name: string): number {
  return (value | 0) === value ? value >>> 0 : whole(value, name, 2 ** 32 - 1);
}

export function choose<T>(value: T, name: string, names: readonly T[]): number {
  const place = names.indexOf(value);
  if (place < 0) throw invalid(name, `must be one of ${names.map(shown).join(", ")}, not ${shown(value)}`);
  return place;
}

export function required<T>(value: T | null | undefined, name: string): T {
  if (value == null) throw invalid(name, "must be given");
  return value;
}

function unknownField(name: string, struct: string, known: readonly string[]): PickwiseError {
  return invalid(name, `is no field of ${struct}, which has ${known.map((each) => `\`${each}\``).join(", ")}`);
}

/** Refuses an object with a field that is not among the known. */
export function only(value: object | null | undefined, known: readonly string[], struct: string): void {
  if (value != null && typeof value !== "object") throw invalid(struct, `must be an object, not ${shown(value)}`);
  for (const name in value) if (!known.includes(name)) throw unknownField(name, struct, known);
}

const u32 = (at: number): number => words[at >>> 2] as number;
const f64 = (at: number): number => doubles[at >>> 3] as number;

export const get = {
  u32,
  f64,
  i32: (at: number): number => u32(at) | 0,
  u64: (at: number): number => u32(at) + u32(at + 4) * 2 ** 32,
  bool: (at: number): boolean => u32(at) !== 0,
  choice: <T>(at: number, names: readonly T[]): T => names[u32(at)] as T,
  vec2: (at: number): Vec2 => [f64(at), f64(at + 8)],
  vec3: (at: number): Vec3 => [f64(at), f64(at + 8), f64(at + 16)],
  vec4: (at: number): number[] => [f64(at), f64(at + 8), f64(at + 16), f64(at + 24)],
  text: (at: number, end = bytes.indexOf(0, at)): string => new TextDecoder().decode(bytes.subarray(at, end)),
};

export const put = {
  f64(at: number, value: number, name: string): void {
    doubles[at >>> 3] = number(value, name);
  },
  u32(at: number, value: number, name: string): void {
    words[at >>> 2] = bits(value, name);
  },
  u64(at: number, value: number, name: string): void {
    words[at >>> 2] = whole(value, name);
    words[(at >>> 2) + 1] = value / 2 ** 32;
  },
  bool(at: number, value: boolean, name: string): void {
    if (typeof value !== "boolean") throw invalid(name, `must be true or false, not ${shown(value)}`);
    words[at >>> 2] = value ? 1 : 0;
  },
  choice<T>(at: number, value: T, name: string, names: readonly T[]): void {
    words[at >>> 2] = choose(value, name, names);
  },
  numbers(at: number, value: Numbers, name: string, count: number): void {
    const first = at >>> 3;
    const list = ((required(value, name) as { elements?: Numbers }).elements ?? value) as ArrayLike<number>;
    if (list.length === count) {
      for (let i = 0; i < count; i++) {
        const item = list[i];
        doubles[first + i] = typeof item === "number" ? item : number(item, name);
      }
      return;
    }
    const { x, y, z, w } = value as Extract<Numbers, { x: number }>;
    if (x === undefined || count > 4)
      throw invalid(name, `must be ${count} numbers, not ${list.length ?? shown(value)}`);
    doubles[first] = number(x, name);
    doubles[first + 1] = number(y, name);
    if (count > 2) doubles[first + 2] = number(z, name);
    if (count > 3) doubles[first + 3] = number(w, name);
  },
};

type Put = (at: number, value: never, name: string, detail: never) => unknown;
/** `flag` is the offset of the field that says whether this one is given. */
type Field = [put: Put, offset: number, detail?: unknown, flag?: number];

/** A function that puts into a struct those of its fields that are given. `known` are the fields that users have. */
export function writer<T>(
  struct: string,
  table: Record<keyof T, Field>,
  known = Object.keys(table),
): (at: number, value: T) => number {
  const fields = new Map<string, Field>(Object.entries(table));
  return (at, value) => {
    for (const name in value) {
      const field = fields.get(name);
      if (!field) throw unknownField(name, struct, known);
      if (value[name] == null) continue;
      field[0](at + field[1], value[name] as never, name, field[2] as never);
      if (field[3] !== undefined) put.bool(at + field[3], true, name);
    }
    return at;
  };
}
