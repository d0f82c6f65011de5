// Indexes triangles without holding up a frame: small meshes within a budget, and large ones in workers.

import { Box3 } from "three";
import { Mesh } from "../index.js";
import { pause } from "../platform.js";
import { buildOwnMesh } from "../worker/build.js";
import { same } from "./geometry.js";
import type { Steps, Triangles } from "./triangles.js";

/** The most triangles of one mesh that are indexed on this thread, and that are refitted on it. */
const [MOST_BUILT, MOST_REFITTED] = [15_000, 100_000];
/** The work that a budget allows however slow the clock says it is, in triangles. */
const LEAST_WORK = 2000;

/** How long this thread may go on indexing. */
export class Budget {
  /** Whether it has put off any work since it was opened. */
  ranOut = false;
  #milliseconds = 0;
  #end: number | null = null;
  #work = 0;

  open(milliseconds: number): void {
    [this.#milliseconds, this.#end, this.#work, this.ranOut] = [milliseconds, null, 0, false];
  }

  /** Whether there is time to start on as much work as indexing so many triangles. */
  allows(triangles: number): boolean {
    this.#end ??= performance.now() + this.#milliseconds;
    this.ranOut ||= this.#work >= LEAST_WORK && performance.now() > this.#end;
    this.#work += triangles;
    return !this.ranOut;
  }
}

/** Work that goes on in the background. */
export class Jobs {
  /** Each with whether a mesh cannot be picked until it ends. */
  readonly running = new Map<Promise<void>, boolean>();
  readonly #lanes: Promise<unknown>[] = [Promise.resolve(), Promise.resolve()];

  /** `ended` is called after each job. */
  constructor(private readonly ended: () => void) {}

  /** Runs two at a time, since each takes a worker with a memory of its own. */
  add(work: () => Promise<void>, signal: AbortSignal, isFirstMesh = false): void {
    const job = (this.#lanes.shift() as Promise<unknown>)
      .then(() => (signal.aborted ? undefined : work()))
      .catch((error: unknown) => {
        if (!signal.aborted) throw error;
      })
      .finally(() => {
        this.running.delete(job);
        this.ended();
      });
    this.running.set(job, isFirstMesh);
    this.#lanes.push(job.catch(() => {}));
  }
}

/** How to get some triangles. */
export interface Recipe {
  /** Equal for equal triangles. */
  stamp: unknown[];
  /** Equal, and not null, when only the vertices have moved. */
  topology: number | null;
  size: number;
  isReadable(): boolean;
  make(): Steps<Triangles>;
}

/** The index of triangles that may change. The last one stands in while the next is being built. */
export class Indexed {
  mesh: Mesh | null = null;
  box = new Box3();
  origins: Uint32Array | null = null;
  recipe: Recipe | null = null;
  /** How many parts share it. */
  holders = 0;
  #built: Recipe | null = null;
  #topology: number | null = null;
  #job: AbortController | null = null;

  constructor(
    private readonly budget: Budget,
    private readonly jobs: Jobs,
  ) {}

  want(recipe: Recipe): this {
    if (!this.recipe || !same(recipe.stamp, this.recipe.stamp)) this.recipe = recipe;
    return this;
  }

  /** Does what the budget allows, and says whether `mesh` is now as good as it will get. */
  advance(): boolean {
    const { recipe, mesh } = this;
    if (this.#job) return false;
    if (!recipe || recipe === this.#built || !recipe.isReadable()) return true;
    const refits = mesh !== null && recipe.topology !== null && recipe.topology === this.#topology;
    if (recipe.size > (refits ? MOST_REFITTED : MOST_BUILT)) {
      this.#start(recipe);
      return false;
    }
    if (!this.budget.allows(recipe.size + 20)) return false;
    const steps = recipe.make();
    let step = steps.next();
    while (!step.done) step = steps.next();
    const { vertices, indices, isIntact } = step.value;
    this.#keep(refits && isIntact ? mesh.deformed(vertices) : new Mesh(vertices, indices), step.value, recipe);
    return true;
  }

  dispose(): void {
    this.#job?.abort();
    this.mesh?.dispose();
  }

  #start(recipe: Recipe): void {
    this.#job = new AbortController();
    const { signal } = this.#job;
    const work = async (): Promise<void> => {
      // One that fails is not tried again.
      this.#built = recipe;
      for (const steps = recipe.make(); recipe.isReadable(); await pause()) {
        signal.throwIfAborted();
        const { done, value } = steps.next();
        if (!done) continue;
        const mesh = await buildOwnMesh(value.vertices, value.indices, { signal });
        return signal.aborted ? mesh.dispose() : this.#keep(mesh, value, recipe);
      }
    };
    const end = (): void => {
      this.#job = null;
    };
    this.jobs.add(() => work().finally(end), signal, this.mesh === null);
  }

  #keep(mesh: Mesh, { box, origins, isIntact }: Triangles, recipe: Recipe): void {
    this.mesh?.dispose();
    [this.mesh, this.box, this.origins, this.#built] = [mesh, box, origins, recipe];
    this.#topology = isIntact ? recipe.topology : null;
  }
}
