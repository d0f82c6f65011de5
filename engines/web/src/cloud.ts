import { outOfMemory } from "./error.js";
import type { Positions, Vec3 } from "./types/geometry.js";
import * as abi from "./wasm/abi.js";
import { classesAt, pointsAt } from "./wasm/arguments.js";
import { create, Handle } from "./wasm/handle.js";
import { call, check, defaults, lend, result, wasm } from "./wasm/runtime.js";
import { bytes, only } from "./wasm/values.js";

export interface CloudOptions {
  /** The numbers from one x to the next, for positions among other vertex data. 3 by default. */
  stride?: number;
  /** A class for each point, as LAS files have. */
  classes?: ArrayLike<number>;
  /** Is told the share of the build that is done, from 0 to 1. */
  progress?: (share: number) => void;
}

/** A built cloud on its way from a worker: the pieces of a saved index. */
export class Parcel {
  readonly size: number;

  constructor(readonly pieces: ArrayBuffer[]) {
    this.size = pieces.reduce((sum, piece) => sum + piece.byteLength, 0);
  }
}

/** Bare positions with their index. It never changes, and a scene that holds it keeps it after `dispose`. */
export class Cloud extends Handle {
  /** The size of the saved index that it reads in place, if it does. */
  readonly #saved: number;

  /** Indexes points on this thread. Those that are not finite are skipped, and keep their index. */
  constructor(positions: Positions, options?: CloudOptions);
  /** @internal */
  constructor(parcel: Parcel);
  constructor(source: Positions | Parcel, options: CloudOptions = {}) {
    super("Cloud", source instanceof Parcel ? open(source) : build(source, options));
    this.#saved = source instanceof Parcel ? source.size : 0;
  }

  /** How many points it holds. */
  get length(): number {
    return this.#info().points;
  }

  /** How many were not finite. */
  get skipped(): number {
    return this.#info().skipped;
  }

  get bounds(): { min: Vec3; max: Vec3 } | null {
    return this.#info().bounds;
  }

  /** The memory that it holds. */
  get bytes(): number {
    return this.#info().bytes + this.#saved;
  }

  #info(): ReturnType<typeof abi.readCloudInfo> {
    return call(() => result(abi.sizeOfCloudInfo, abi.readCloudInfo, (info) => wasm.pw_cloud_info(this.address, info)));
  }
}

function build(positions: Positions, given: CloudOptions): number {
  only(given, ["stride", "classes", "progress"], "CloudOptions");
  const { stride, classes, progress } = given;
  return create((cloud) => {
    const options = defaults(abi.sizeOfCloudOptions, wasm.pw_cloud_options_init);
    if (classes) abi.writeCloudOptions(options, { classes: classesAt(classes), classCount: classes.length });
    if (progress) {
      const progressContext = lend((share) => {
        progress(share);
        return 1;
      });
      abi.writeCloudOptions(options, { progress: wasm.relay_progress(), progressContext });
    }
    return wasm.pw_cloud_new(pointsAt(positions, "positions", stride), options, cloud);
  });
}

export function save(cloud: Cloud): Parcel {
  const pieces: ArrayBuffer[] = [];
  call(() => {
    wasm.cloud_save(
      cloud.address,
      lend((length, at) => pieces.push(bytes.slice(at, at + length).buffer)),
    );
    check(0);
  });
  return new Parcel(pieces);
}

function open({ pieces, size }: Parcel): number {
  return call(() => {
    const fill = (_: number, at: number): number => {
      let end = at;
      for (const piece of pieces) {
        bytes.set(new Uint8Array(piece), end);
        end += piece.byteLength;
      }
      return 0;
    };
    const address = wasm.cloud_open(size, lend(fill)) >>> 0;
    check(0);
    if (address === 0) throw outOfMemory();
    return address;
  });
}
