import { Box3, Matrix4, type Mesh } from "three";
import type { Hit, Mesh as IndexedMesh, PlacedMesh } from "../../index.js";
import { baked, type Cut } from "../cut.js";
import type { ThreeAim } from "../focus.js";
import { drawnOf, isReadable, type Range, same } from "../geometry.js";
import { Indexed, type Recipe } from "../indexing.js";
import type { Look } from "../looks.js";
import type { Pick } from "../results.js";
import { addSurface } from "../surface.js";
import { findTriangle, gather, trianglesIn } from "../triangles.js";
import { isDrawn, Part, type Slot } from "./part.js";

/** The triangles of a geometry whose materials are alike to picking. */
export interface Piece {
  ranges: Range[];
  indexed: Indexed;
  placement: PlacedMesh;
  cut: Cut | null;
  /** Equal for equal placements and cuts. */
  key: string;
}

/** What the scene has in a slot. */
interface Placed {
  mesh: IndexedMesh;
  key: string;
  matrix: number[];
}

const [IDENTITY, box] = [new Matrix4(), new Box3()];

/** A `Mesh`: a slot for each piece of each instance. */
export class MeshPart<T extends Mesh = Mesh> extends Part<T> {
  protected pieces: Piece[] = [];
  /** By their key in the stage. */
  #held = new Map<string, Indexed>();
  readonly #placed: Placed[] = [];
  /** By slot, a copy in world space of a piece that is cut or flattened. */
  #baked: Map<number, Indexed> | null = null;

  protected get count(): number {
    return 1;
  }

  /** The slots of each instance. */
  protected get stride(): number {
    return this.pieces.length;
  }

  protected pieceAt(slot: number): Piece | undefined {
    return this.pieces[slot % this.stride];
  }

  protected worldAt(_instance: number): Matrix4 {
    return this.world;
  }

  protected override stamp(): unknown[] | null {
    const { geometry, material } = this.object;
    return Array.isArray(material) ? geometry.groups.flatMap((it) => [it.start, it.count, it.materialIndex]) : null;
  }

  protected override prepare(): void {
    const old = this.#held;
    this.#held = new Map();
    this.pieces = this.divide();
    this.#release(old);
  }

  protected divide(): Piece[] {
    const { geometry, material } = this.object;
    const alike = new Map<string, [Look, Range[]]>();
    for (const group of Array.isArray(material) ? geometry.groups : [geometry.drawRange]) {
      const range = drawnOf(geometry, group);
      const look = this.lookOf(range.materialIndex);
      if (!look || range.count < 3) continue;
      const key = this.#keyOf(look);
      if (!alike.has(key)) alike.set(key, [look, []]);
      alike.get(key)?.[1].push(range);
    }
    return [...alike.values()].map(([look, ranges]) => this.pieceOf(look, ranges));
  }

  protected pieceOf(look: Look, ranges: Range[]): Piece {
    const { indexed: all, budget, jobs } = this.stage;
    const name = `${this.source} ${ranges.map(({ start, count }) => [start, count])}`;
    const indexed = all.get(name) ?? new Indexed(budget, jobs);
    all.set(name, indexed.want(this.recipeFor(ranges)));
    if (!this.#held.has(name)) indexed.holders++;
    this.#held.set(name, indexed);
    const placement = { ...this.traitsOf(look), sides: look.sides };
    return { ranges, indexed, placement, cut: look.cut, key: this.#keyOf(look) };
  }

  /** Equal for objects that have the same vertices. */
  protected get source(): string {
    return `${this.object.geometry.id}`;
  }

  protected recipeFor(ranges: Range[]): Recipe {
    const { geometry, changedAt, reindexedAt } = this.geometry;
    return {
      stamp: [changedAt],
      topology: reindexedAt,
      size: trianglesIn(ranges),
      isReadable: () => isReadable(geometry),
      make: () => gather(geometry, ranges),
    };
  }

  protected fill(): boolean {
    let isDone = true;
    for (const indexed of this.#held.values()) isDone = indexed.advance() && isDone;
    const end = this.count * this.stride;
    this.trim(end);
    // Many instances would be placed over and over while their triangles are on the way.
    if (!isDone && this.slots.length === 0) return false;
    for (let number = this.next; number < end; number++) {
      if (!this.affords(number)) return false;
      isDone = this.#fillSlot(this.slot(number)) && isDone;
      if (isDone) this.next = number + 1;
    }
    return isDone;
  }

  override siblingsOf({ number }: Slot): Slot[] {
    const first = number - (number % this.stride);
    return this.slots.slice(first, first + this.stride);
  }

  override describe(slot: Slot, hit: Hit, aim: () => ThreeAim): Pick {
    const pick = super.describe(slot, hit, aim);
    const nth = this.#baked?.get(slot.number)?.origins?.[hit.triangle ?? -1] ?? hit.triangle;
    const found = nth !== null && findTriangle(this.pieceAt(slot.number)?.ranges ?? [], nth);
    if (found) addSurface(pick, hit, this.worldAt(this.instanceOf(slot)), ...found);
    return pick;
  }

  override dispose(): void {
    super.dispose();
    this.#release(this.#held);
  }

  protected instanceOf({ number }: Slot): number {
    return Math.floor(number / this.stride);
  }

  protected override vacate(slot: Slot): void {
    super.vacate(slot);
    this.#unbake(slot);
  }

  #keyOf(look: Look): string {
    return `${Object.values(this.traitsOf(look))} ${look.sides} ${look.cut && JSON.stringify(look.cut)}`;
  }

  #fillSlot(slot: Slot): boolean {
    const [piece, world] = [this.pieceAt(slot.number), this.worldAt(this.instanceOf(slot))];
    const mesh = isDrawn(world) && piece?.indexed.mesh;
    const left = !mesh ? "none" : (piece.cut?.leaves(box.copy(piece.indexed.box).applyMatrix4(world)) ?? "all");
    if (!piece || !mesh || left === "none") {
      this.vacate(slot);
      return true;
    }
    const isFlat = !(Math.abs(world.determinant()) > 1e-9 * volumeBound(world));
    if (left === "all" && !isFlat) {
      this.#unbake(slot);
      this.#put(slot, piece, mesh, world);
      return true;
    }
    const own = this.#bake(slot, piece, world.clone());
    const isDone = own.advance();
    if (own.mesh) this.#put(slot, piece, own.mesh, IDENTITY);
    else if (!isFlat) this.#put(slot, piece, mesh, world);
    return isDone;
  }

  #put(slot: Slot, { placement, key: look }: Piece, mesh: IndexedMesh, { elements }: Matrix4): void {
    const { scene } = this.stage;
    const old = slot.isFilled && this.#placed[slot.number];
    const owner = this.slot(slot.number - (slot.number % this.stride)).id;
    const key = owner === slot.id ? look : `${look} ${owner}`;
    if (old && old.mesh === mesh && old.key === key) {
      if (same(old.matrix, elements)) return;
      scene.moveMesh(slot.id, elements);
    } else scene[old ? "setMesh" : "insertMesh"](slot.id, mesh, { ...placement, owner, transform: elements });
    this.#placed[slot.number] = { mesh, key, matrix: elements.slice() };
    slot.isFilled = true;
  }

  #bake({ number }: Slot, { indexed, cut, key }: Piece, world: Matrix4): Indexed {
    const whole = indexed.recipe as Recipe;
    this.#baked ??= new Map();
    const own = this.#baked.get(number) ?? new Indexed(this.stage.budget, this.stage.jobs);
    this.#baked.set(number, own);
    const stamp = [whole, key, ...world.elements];
    return own.want({ ...whole, stamp, topology: null, make: () => baked(whole.make(), world, cut) });
  }

  #unbake({ number }: Slot): void {
    this.#baked?.get(number)?.dispose();
    this.#baked?.delete(number);
  }

  #release(held: Map<string, Indexed>): void {
    for (const [name, indexed] of held) {
      if (--indexed.holders > 0) continue;
      indexed.dispose();
      this.stage.indexed.delete(name);
    }
    held.clear();
  }
}

/** What the determinant would be if the axes were square to each other. */
function volumeBound({ elements: e }: Matrix4): number {
  const squared = (at: number): number =>
    (e[at] as number) ** 2 + (e[at + 1] as number) ** 2 + (e[at + 2] as number) ** 2;
  return Math.sqrt(squared(0) * squared(4) * squared(8));
}
