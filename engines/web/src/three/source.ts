import { type Object3D, Vector3 } from "three";
import {
  type Filter,
  Pointer,
  type PointerEventKind,
  type PointerReport,
  type PointerSettings,
  type RuleOrKind,
} from "../index.js";
import type { ThreeAim } from "./focus.js";
import type { Mirror } from "./mirror.js";
import type { Pick } from "./results.js";
import { ruleFor } from "./rules.js";

/** Who points. */
export interface Origin {
  device: "mouse" | "touch" | "pen" | "laser";
  /** For a laser, its controller. */
  controller: Object3D | null;
  /** The browser's event that brought this about, if one did. */
  nativeEvent: PointerEvent | null;
}

export type PickEvent = Pick & Origin;

/** Events by name. Each "enter" has its "leave", even when the object has gone since. */
export interface PickerEvents extends Record<PointerEventKind, PickEvent> {
  /** The hover is now another object, instance or point, or nothing. */
  hover: PickEvent | null;
  /** A click on nothing, which is no drag either: the time to deselect. */
  miss: Origin;
}

export type Emit = <K extends keyof PickerEvents>(name: K, event: PickerEvents[K]) => void;

/** The steady pointer of one device, with its reports put in terms of objects. */
export class Source {
  readonly pointer: Pointer;
  #hover: PickEvent | null = null;
  #pressed: PickEvent | null = null;
  /** The rule for pixels that the pointer has now. */
  #rule: RuleOrKind | undefined;

  constructor(
    readonly origin: Origin,
    readonly settings: PointerSettings,
    private readonly mirror: Mirror,
    private readonly emit: Emit,
  ) {
    [this.pointer, this.#rule] = [new Pointer(settings), settings.pixelRule];
  }

  get hover(): PickEvent | null {
    return this.#hover && this.mirror.holds(this.#hover.object) ? this.#hover : null;
  }

  aim(aim: ThreeAim, given: Filter | undefined): void {
    const [{ controller }, { mirror, settings }] = [this.origin, this];
    const filter = mirror.filter(given);
    // A controller's children are its beam and its reticle, which lie right on the ray.
    if (controller) filter.skip = [...Array.from(filter.skip ?? []), ...mirror.idsUnder(controller)];
    mirror.focus(aim);
    const pixelRule = settings.pixelRule && ruleFor(mirror.scene, aim, settings.pixelRule, filter);
    if (pixelRule !== this.#rule) this.pointer.setSettings({ ...settings, pixelRule });
    this.#rule = pixelRule;
    this.#announce(this.pointer.aim(mirror.scene, now(), aim, filter));
  }

  lose(): void {
    this.#announce(this.pointer.lose(this.mirror.scene, now()));
  }

  /** Says whether there was anything to press. */
  press(): boolean {
    return this.#announce(this.pointer.press(this.mirror.scene, now())).picked !== null;
  }

  release(): void {
    this.#announce(this.pointer.release(this.mirror.scene, now()));
  }

  cancel(): void {
    this.#announce(this.pointer.cancel());
  }

  miss(): void {
    this.emit("miss", { ...this.origin });
  }

  #announce(report: PointerReport): PointerReport {
    const describe = (hit: PointerReport["hover"]): PickEvent | null => {
      const pick = this.mirror.describe(hit, () => ({
        from: new Vector3(...(report.ray?.from ?? [])),
        dir: new Vector3(...(report.ray?.dir ?? [])),
      }));
      return pick && { ...pick, ...this.origin };
    };
    const [left, cancelled] = [this.#hover, this.#pressed];
    const [hover, picked] = [describe(report.hover), describe(report.picked)];
    [this.#hover, this.#pressed] = [hover, picked];

    const subjects: Partial<Record<PointerEventKind, PickEvent | null>> = {
      enter: hover,
      leave: left,
      cancel: cancelled,
    };
    for (const { kind } of report.events) {
      const subject = kind in subjects ? subjects[kind] : picked;
      if (subject) this.emit(kind, { ...subject, ...this.origin });
    }
    const moved =
      hover?.object !== left?.object || hover?.instanceId !== left?.instanceId || hover?.index !== left?.index;
    if (moved) this.emit("hover", hover);
    return report;
  }
}

/** The settings of a mouse, a finger or a pen, before the user's own. */
export function presetFor(device: Origin["device"]): PointerSettings {
  // A pen is as exact as a mouse, but skids as it lands.
  return { preset: device === "touch" ? "touch" : "mouse", dragThreshold: device === "pen" ? 0.3 : undefined };
}

function now(): number {
  return performance.now() / 1000;
}
