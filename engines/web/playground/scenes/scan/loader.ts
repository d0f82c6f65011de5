import { buildCloud, type Cloud } from "pickwise";
import { element } from "../../shell/dom.js";
import type { Shell } from "../../shell/shell.js";
import { columnChooser } from "./columns.js";
import { fromFiles, type Job, percent, type Scan, type Source, UnknownColumns } from "./load.js";

/** Loads scans. What is shown or on its way is given up only for one that has been read, so a bad file costs nothing. */
export class Loader {
  /** What was shown last, for when the scene is opened again. */
  static last: Source | null = null;
  readonly notes = element("div", { className: "notes" });
  /** Oldest first. */
  readonly #loads: AbortController[] = [];
  /** Only the newest load speaks, so that an older one's progress does not replace its refusal. */
  #newest: AbortController | null = null;

  constructor(
    private readonly shell: Shell,
    /** Is called with each scan once it has been read, and again when it has been indexed. */
    private readonly show: (scan: Scan, cloud: Cloud | null) => void,
  ) {}

  files(files: File[], columns = new Map<File, string>()): void {
    this.load(
      (job) => fromFiles(files, columns, job),
      async (error) => {
        if (!(error instanceof UnknownColumns)) return;
        const choose = (chosen: string): void => this.files(files, columns.set(error.file, chosen));
        this.notes.replaceChildren(await columnChooser(error.file, choose));
        this.notes.scrollIntoView({ block: "nearest" });
      },
    );
  }

  async load(source: Source, refused: (error: unknown) => void = () => {}): Promise<void> {
    const mine = new AbortController();
    const { signal } = mine;
    this.#loads.push(mine);
    this.#newest = mine;
    const say = (text: string, bad = false): void => {
      if (this.#newest === mine && !signal.aborted) this.shell.say(text, bad);
    };
    try {
      const scan = await source({ signal, say } satisfies Job);
      signal.throwIfAborted();
      for (const older of this.#loads.splice(0, this.#loads.indexOf(mine))) older.abort();
      if (this.#newest === mine) this.notes.replaceChildren(...scan.warnings.map((text) => element("p", {}, text)));
      this.show(scan, null);
      const count = (scan.positions.length / 3).toLocaleString("en");
      const progress = (share: number): void => say(`Indexing ${count} points: ${percent(share)}`);
      const cloud = await buildCloud(scan.positions, { signal, progress });
      if (signal.aborted) return cloud.dispose();
      say([`${cloud.length.toLocaleString("en")} points`, ...scan.warnings.slice(0, 1)].join(" · "));
      this.show(scan, cloud);
      cloud.dispose();
      Loader.last = source;
    } catch (error) {
      say(error instanceof Error ? error.message : `${error}`, true);
      if (this.#newest === mine && !signal.aborted) refused(error);
    }
  }

  dispose(): void {
    for (const load of this.#loads) load.abort();
  }
}
