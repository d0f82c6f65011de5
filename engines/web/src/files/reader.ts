import { PickwiseError } from "../error.js";
import { serve } from "../worker/job.js";
import type { FileContent } from "./content.js";

export interface Request {
  module: WebAssembly.Module;
  file: Blob;
  name: string;
  columns: string;
}

type Numbers = Float64Array | Uint32Array | Uint8Array;

/** Pieces of an array, each with its place in the whole. */
class Column<T extends Numbers> {
  readonly #pieces: [number, T][] = [];

  constructor(
    private readonly type: { new (length: number): T; new (buffer: ArrayBuffer, at: number, length: number): T },
  ) {}

  /** Takes a copy of wasm memory, unless the address is null. */
  add(place: number, { buffer }: WebAssembly.Memory, at: number, length: number): T {
    const piece = (at === 0 ? new this.type(0) : new this.type(buffer, at >>> 0, length).slice()) as T;
    this.#pieces.push([place, piece]);
    return piece;
  }

  /** Many writers keep room for a class or a colour, and leave it at zero. */
  get blank(): boolean {
    return this.#pieces.every(([, piece]) => piece.every((value) => value === 0));
  }

  joined(length: number, gaps = 0): T {
    const whole = new this.type(length);
    if (gaps) whole.fill(gaps);
    for (const [place, piece] of this.#pieces.splice(0)) whole.set(piece, place);
    return whole;
  }
}

/** Stands for the points without a colour in a file where others have one. */
const GREY = 160;

serve(async ({ module, file, name, columns }: Request, progress) => {
  const tooBig = new PickwiseError("outOfMemory", `${name}: it is too big for a browser's memory`);
  if (file.size >= 2 ** 31) throw tooBig;
  const content = await file.arrayBuffer().catch((error: Error) => {
    throw new PickwiseError("unreadable", `${name}: ${error.message}`);
  });
  const inputs = [new TextEncoder().encode(name), new TextEncoder().encode(columns), new Uint8Array(content)];

  const [positions, vertices] = [new Column<Float64Array>(Float64Array), new Column<Float64Array>(Float64Array)];
  const [classes, colours] = [new Column<Uint8Array>(Uint8Array), new Column<Uint8Array>(Uint8Array)];
  const indices = new Column<Uint32Array>(Uint32Array);
  const counts = { records: 0, vertices: 0, triangles: 0 };
  let [answer, panic, exhausted] = ["", "", false];
  const text = (length: number, at: number): string =>
    new TextDecoder().decode(new Uint8Array(memory.buffer, at >>> 0, length));
  const host = {
    progress,
    exhausted(): void {
      exhausted = true;
    },
    fill(...places: number[]): void {
      for (const [i, input] of inputs.entries()) new Uint8Array(memory.buffer).set(input, (places[i] as number) >>> 0);
    },
    records(count: number, pointsAt: number, classesAt: number, coloursAt: number): void {
      positions.add(3 * counts.records, memory, pointsAt, 3 * count);
      classes.add(counts.records, memory, classesAt, count);
      colours.add(3 * counts.records, memory, coloursAt, 3 * count);
      counts.records += count;
    },
    mesh(vertexCount: number, verticesAt: number, triangleCount: number, trianglesAt: number): void {
      vertices.add(3 * counts.vertices, memory, verticesAt, 3 * vertexCount);
      const piece = indices.add(3 * counts.triangles, memory, trianglesAt, 3 * triangleCount);
      piece.set(piece.map((index) => index + counts.vertices));
      counts.vertices += vertexCount;
      counts.triangles += triangleCount;
    },
    finish(length: number, at: number): void {
      answer = text(length, at);
    },
    panicked(length: number, at: number): void {
      panic = text(length, at);
    },
  };
  const { exports } = await WebAssembly.instantiate(module, { host });
  const { memory, read } = exports as { memory: WebAssembly.Memory; read: (...lengths: number[]) => void };
  try {
    read(...inputs.map((input) => input.length));
  } catch (error) {
    // A typed array that cannot be had is a `RangeError`.
    if (exhausted || error instanceof RangeError) throw tooBig;
    // The readers refuse a bad file through `finish`. A trap shows only that they went wrong.
    throw new PickwiseError("fault", `pickwise's reader failed while reading ${name}: ${panic || error}`);
  }

  // The readers' messages name the command line's flag.
  const ownWords = answer
    .replace(/`--columns ([^`"\\]*)`/g, '`columns: \\"$1\\"`')
    .replaceAll("`--columns`", "`columns`");
  const { error, ...info } = JSON.parse(ownWords);
  if (error) throw new PickwiseError("unreadable", error);
  const arrays = {
    positions: positions.joined(3 * counts.records),
    classes: classes.blank ? undefined : classes.joined(counts.records),
    colours: colours.blank ? undefined : colours.joined(3 * counts.records, GREY),
    vertices: vertices.joined(3 * counts.vertices),
    indices: indices.joined(3 * counts.triangles),
  } satisfies Partial<FileContent>;
  return [
    { ...info, ...arrays },
    Object.values(arrays).flatMap((array) => (array ? [array.buffer as ArrayBuffer] : [])),
  ];
});
