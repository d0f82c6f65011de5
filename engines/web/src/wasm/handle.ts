import { invalid, PickwiseError } from "../error.js";
import { call, check, result, wasm } from "./runtime.js";
import { get } from "./values.js";

type Kind = "Scene" | "Cloud" | "Mesh" | "Pointer" | "Targeter" | "Awareness" | "Assist";

function free([kind, address]: [Kind, number]): void {
  call(() => check(wasm[`pw_${kind.toLowerCase() as Lowercase<Kind>}_free`](address)));
}

/** The collector cannot see how much wasm memory a handle holds, so this is a last resort that may come very late. */
const forgotten = new FinalizationRegistry(free);

/** Something that holds wasm memory. */
export abstract class Handle {
  readonly #kind: Kind;
  #address: number;

  /** @internal */
  constructor(kind: Kind, address: number) {
    [this.#kind, this.#address] = [kind, address];
    forgotten.register(this, [kind, address], this);
  }

  /** @internal */
  static addressOf(handle: Handle, kind: Kind): number {
    if (!(handle instanceof Handle) || handle.#kind !== kind) throw invalid(kind.toLowerCase(), `must be a ${kind}`);
    return handle.address;
  }

  /** @internal */
  get address(): number {
    if (this.#address === 0) throw new PickwiseError("disposed", `this ${this.#kind} has been disposed of`);
    return this.#address;
  }

  /** Frees its memory. Any use after that throws, but for another `dispose`. */
  dispose(): void {
    if (this.#address === 0) return;
    free([this.#kind, this.#address]);
    forgotten.unregister(this);
    this.#address = 0;
  }
}

/** The handle that a `_new` function makes. */
export function create(make: (handle: number) => number): number {
  return call(() => result(4, get.u32, make));
}
