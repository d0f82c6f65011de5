import { pause } from "./platform.js";
import type { Positions, Vector } from "./types/geometry.js";
import * as abi from "./wasm/abi.js";
import { arrayAt, boundsAt, pointsAt } from "./wasm/arguments.js";
import { create, Handle } from "./wasm/handle.js";
import { call, check, copied, lend, result, wasm } from "./wasm/runtime.js";
import { bytes, put } from "./wasm/values.js";

/** A mesh that wasm has made already. */
class Made {
  constructor(readonly address: number) {}
}

/** Triangles with their index, for meshes and occluders to share. A scene that holds it keeps it after `dispose`. */
export class Mesh extends Handle {
  /** Three `indices` make a triangle, or without them every three vertices. */
  constructor(vertices: Positions, indices?: ArrayLike<number>);
  /** @internal */
  constructor(made: Made);
  constructor(source: Positions | Made, indices?: ArrayLike<number>) {
    super("Mesh", source instanceof Made ? source.address : build(source, indices));
  }

  /** The twelve triangles of a box between two opposite corners: a wall, a door or a crate. */
  static cuboid(min: Vector, max: Vector): Mesh {
    return new Mesh(new Made(create((mesh) => wasm.pw_mesh_new_cuboid(boundsAt(min, max), mesh))));
  }

  /** The same triangles with each vertex at a new position, as for a skin. It is many times quicker than a new index. */
  deformed(vertices: Positions): Mesh {
    return new Mesh(
      new Made(create((mesh) => wasm.pw_mesh_deformed(this.address, pointsAt(vertices, "vertices"), mesh))),
    );
  }

  /** How many vertices and triangles it has, and the memory that it holds. */
  get info(): { vertices: number; triangles: number; bytes: number } {
    return call(() => result(abi.sizeOfMeshInfo, abi.readMeshInfo, (info) => wasm.pw_mesh_info(this.address, info)));
  }
}

function build(vertices: Positions, indices: ArrayLike<number> | undefined): number {
  return create((mesh) =>
    wasm.pw_mesh_new(pointsAt(vertices, "vertices"), indices ? indicesAt(indices) : 0, indices?.length ?? 0, mesh),
  );
}

function indicesAt(indices: ArrayLike<number>): number {
  if (indices instanceof Uint32Array) return copied(indices);
  return arrayAt(indices, "indices", 4, (at, index) => put.u32(at, index, "indices"));
}

/** A built mesh in pieces, for its way from a worker. */
export function pack(mesh: Mesh): ArrayBuffer[] {
  const pieces: ArrayBuffer[] = [];
  call(() => {
    wasm.mesh_send(
      mesh.address,
      lend((length, at) => pieces.push(bytes.slice(at, at + length).buffer)),
    );
    check(0);
  });
  return pieces;
}

/** Takes a piece at a time, between frames. */
export async function unpack(pieces: ArrayBuffer[], signal: AbortSignal | undefined): Promise<Mesh> {
  const checked = (make: () => number): number =>
    call(() => {
      const address = make() >>> 0;
      check(0);
      return address;
    });
  let transfer = 0;
  for (const piece of pieces) {
    transfer = checked(() => wasm.mesh_receive(transfer, copied(new Uint8Array(piece)), piece.byteLength));
    await pause();
  }
  const mesh = new Mesh(new Made(checked(() => wasm.mesh_finish(transfer))));
  if (signal?.aborted) mesh.dispose();
  signal?.throwIfAborted();
  return mesh;
}
