import type { Vec3 } from "pickwise";
import type { FileContent } from "pickwise/files";
import { Color, Vector3 } from "three";
import { bulkOf } from "./bulk.js";
import type { Survey } from "./valley.js";

/** Points to draw, with y up and about zero. */
export interface Scan extends Survey {
  name: string;
  unit: string;
  warnings: string[];
  /** A point's number and position as its source has them. */
  original(index: number): { index: number; at: Vec3 };
}

export interface Job {
  signal: AbortSignal;
  say(text: string): void;
}

export type Source = (job: Job) => Promise<Scan>;

/** A table whose columns have to be named. */
export class UnknownColumns extends Error {
  constructor(
    readonly file: File,
    cause: string,
  ) {
    super(`${cause}. Choose its columns in the panel`);
  }
}

export const percent = (share: number): string => `${Math.round(100 * share)}%`;

export async function madeUp(count: number, job: Job): Promise<Scan> {
  job.say(`Making up ${count.toLocaleString("en")} points…`);
  const worker = new Worker(new URL("./surveyor.ts", import.meta.url), { type: "module" });
  const survey = await new Promise<Survey>((resolve, reject) => {
    worker.onmessage = ({ data }) => resolve(data);
    worker.onerror = ({ message }) => reject(new Error(message));
    job.signal.addEventListener("abort", () => reject(job.signal.reason));
    worker.postMessage(count);
  }).finally(() => worker.terminate());
  const original: Scan["original"] = (index) => ({ index, at: pointOf(survey.positions, index) });
  return { ...survey, name: "A made-up valley", unit: " m", warnings: [], original };
}

/** The files as the tiles of one scan. `columns` has those that the user chose. */
export async function fromFiles(files: File[], columns: ReadonlyMap<File, string>, job: Job): Promise<Scan> {
  const contents: FileContent[] = [];
  for (const file of files) contents.push(await read(file, columns.get(file), job));
  // A mesh is shown by its corners.
  const tiles = contents.map((content) => (content.points > 0 ? content.positions : content.vertices));
  const source = joined(tiles, Float64Array);
  const isColoured = contents.every(({ points, colours }) => points > 0 && colours);
  const own = isColoured
    ? joined(
        contents.map(({ colours }) => colours as Uint8Array),
        Uint8Array,
      )
    : null;

  const count = source.length / 3;
  // Striding by a large prime visits every record once, and makes any run of them an even sample.
  const stride = count % 1_000_003 === 0 ? 999_983 : 1_000_003;
  const recordOf = (index: number): number => (index * stride) % count;
  const axes = contents.every(({ format }) => format === "glTF" || format === "OBJ") ? [0, 1, 2] : [1, 2, 0];
  const [bulk, up] = [bulkOf(source), axes[1] as number];
  const middle = bulk.getCenter(new Vector3()).toArray();
  const [floor, ceiling] = [bulk.min.getComponent(up), bulk.max.getComponent(up)];
  const survey = { positions: new Float32Array(3 * count), colours: new Uint8Array(3 * count) };
  const ramp = Array.from({ length: 256 }, (_, i) => new Color().setHSL(0.62 - i / 480, 0.7, 0.5 + i / 1400).toArray());
  for (let index = 0; index < count; index++) {
    const from = 3 * recordOf(index);
    const height = Math.round((255 * ((source[from + up] as number) - floor)) / (ceiling - floor)) || 0;
    const tint = ramp[Math.max(0, Math.min(height, 255))];
    for (let channel = 0; channel < 3; channel++) {
      const axis = axes[channel] as number;
      survey.positions[3 * index + channel] = (source[from + axis] as number) - (middle[axis] as number);
      survey.colours[3 * index + channel] = own?.[from + channel] ?? 255 * (tint?.[channel] ?? 0);
    }
    if (index % 200_000 === 199_999) await new Promise((resume) => setTimeout(resume));
  }
  const warnings = contents.flatMap(({ warnings }, i) => warnings.map((it) => `${files[i]?.name}: ${forPeople(it)}`));
  const original: Scan["original"] = (drawn) => ({ index: recordOf(drawn), at: pointOf(source, recordOf(drawn)) });
  return { ...survey, name: files.map(({ name }) => name).join(", "), unit: "", warnings, original };
}

async function read(file: File, columns: string | undefined, { signal, say }: Job): Promise<FileContent> {
  say(`Reading ${file.name}…`);
  const { readFile } = await import("pickwise/files");
  const progress = (share: number): void => say(`Reading ${file.name}: ${percent(share)}`);
  const content = await readFile(file, { signal, progress, columns }).catch((error: Error) => {
    throw error.message.includes("`columns") ? new UnknownColumns(file, forPeople(error.message)) : error;
  });
  if (!content.min) throw new Error(`${file.name}: it holds no points`);
  return content;
}

/** Leaves out the advice on `columns`, which is for programmers. */
function forPeople(message: string): string {
  return message.replace(/; [^;]*`columns.*/, "").replace("`columns`", "the choice");
}

function pointOf(positions: Float32Array | Float64Array, index: number): Vec3 {
  return [...positions.subarray(3 * index, 3 * index + 3)] as Vec3;
}

function joined<T extends Float64Array | Uint8Array>(parts: T[], type: new (length: number) => T): T {
  if (parts.length === 1) return parts[0] as T;
  const whole = new type(parts.reduce((sum, { length }) => sum + length, 0));
  let at = 0;
  for (const part of parts) {
    whole.set(part, at);
    at += part.length;
  }
  return whole;
}
