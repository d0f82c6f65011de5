// What materials mean for picking: their faces, whether they hide things, and their clipping planes.

import { BackSide, CustomBlending, DoubleSide, type Material, NormalBlending, type Plane } from "three";
import type { Sides } from "../index.js";
import { Cut } from "./cut.js";

/** What pickwise reads of a `WebGLRenderer`. */
export interface Renderer {
  domElement: HTMLElement;
  clippingPlanes?: readonly Plane[];
  localClippingEnabled?: boolean;
}

type AnyMaterial = Material & {
  transmission?: number;
  wireframe?: boolean;
  isShaderMaterial?: boolean;
  clipping?: boolean;
};

/** As for the parts of a file. */
const OPAQUE = 0.95;
const NONE: readonly Plane[] = [];

function lists(planes: readonly Plane[], plane: Plane): boolean {
  // By value, since cloning a material clones its planes.
  for (const other of planes) if (other === plane || other.equals(plane)) return true;
  return false;
}

function isOpaque(material: AnyMaterial): boolean {
  const { visible, wireframe, transmission = 0, blending, transparent, alphaHash, opacity } = material;
  if (!visible || wireframe || transmission > 1 - OPAQUE || !(material.colorWrite || material.depthWrite)) return false;
  if (blending > NormalBlending && blending !== CustomBlending) return false;
  // A shader's alpha cannot be known.
  return !(transparent || alphaHash) || (opacity >= OPAQUE && !material.isShaderMaterial);
}

/** Watches one material, for all the objects that share it. */
export class Look {
  sides: Sides = "front";
  hides = true;
  onTop = false;
  /** Its planes that some other material lacks, which are cut out of its geometry. */
  cut: Cut | null = null;
  /** In the mirror's walks. */
  changedAt = 0;
  readAt = -1;
  /** The renderer's planes and its own, and those of its own that cut only where all of them do. */
  global = NONE;
  local = NONE;
  joint = NONE;

  constructor(readonly material: AnyMaterial) {}

  read(walk: number, renderer: Renderer | null): void {
    const { material } = this;
    const sides = material.side === DoubleSide ? "both" : material.side === BackSide ? "back" : "front";
    const [hides, onTop] = [isOpaque(material), !material.depthTest && material.visible];
    if (sides !== this.sides || hides !== this.hides || onTop !== this.onTop) {
      [this.sides, this.hides, this.onTop, this.changedAt] = [sides, hides, onTop, walk];
    }
    const clips = !material.isShaderMaterial || material.clipping;
    const own = (clips && (!renderer || renderer.localClippingEnabled) && material.clippingPlanes) || NONE;
    const isJoint = own.length > 1 && material.clipIntersection;
    this.global = (clips && renderer?.clippingPlanes) || NONE;
    this.local = isJoint ? NONE : own;
    this.joint = isJoint ? own : NONE;
    this.readAt = walk;
  }

  isCutBy(plane: Plane): boolean {
    return lists(this.global, plane) || lists(this.local, plane);
  }

  settle(shared: readonly Plane[]): void {
    let own = NONE;
    for (const plane of this.global) if (!lists(shared, plane)) own = [...own, plane];
    for (const plane of this.local) if (!lists(shared, plane)) own = [...own, plane];
    const isWhole = own.length + this.joint.length === 0;
    if (isWhole ? !this.cut : this.cut?.equals(own, this.joint)) return;
    [this.cut, this.changedAt] = [isWhole ? null : new Cut(own, this.joint), this.readAt];
  }
}

/** The materials that are in use. */
export class Looks {
  /** The planes that cut all of them. These go into the filter, where moving them costs nothing. */
  shared = NONE;
  readonly #known = new WeakMap<Material, Look>();
  readonly #used: Look[] = [];

  of(material: Material): Look {
    const look = this.#known.get(material) ?? new Look(material);
    this.#known.set(material, look);
    return look;
  }

  use(look: Look, walk: number, renderer: Renderer | null): void {
    if (look.readAt === walk) return;
    look.read(walk, renderer);
    this.#used.push(look);
  }

  /** Ends a walk. */
  settle(): void {
    const used = this.#used;
    const candidates = used[0] ? [...used[0].global, ...used[0].local] : [];
    // A plane without a normal cuts all or nothing, and a filter would refuse it.
    this.shared = candidates.filter((plane) => plane.normal.lengthSq() > 0 && used.every((it) => it.isCutBy(plane)));
    for (const look of used) look.settle(this.shared);
    used.length = 0;
  }
}
