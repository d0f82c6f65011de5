import type { Scene } from "./scene.js";
import type { Aim, Pixel, Vec2, Vec3 } from "./types/geometry.js";
import type { Filter, Id } from "./types/picking.js";
import type { PointerReport } from "./types/pointer.js";
import type { PointerSettings } from "./types/settings.js";
import * as abi from "./wasm/abi.js";
import { aimAt, filterAt, numbersAt, ruleAt } from "./wasm/arguments.js";
import { create, Handle } from "./wasm/handle.js";
import { call, check, defaults, list, optional, readAll, result, room, wasm } from "./wasm/runtime.js";
import { choose, get, id64, number, whole } from "./wasm/values.js";

const sceneAt = (scene: Scene): number => Handle.addressOf(scene, "Scene");

/** Turns one device's samples into hover, press and release. Times are seconds, and may repeat but not run backwards. */
export class Pointer extends Handle {
  constructor(settings: PointerSettings = {}) {
    const { preset = "laser", rayRule, pixelRule, ...plain } = settings;
    const kind = choose(preset, "preset", abi.namesOfPointerPreset);
    super(
      "Pointer",
      create((pointer) => wasm.pw_pointer_new(kind, pointer)),
    );
    try {
      call(() => {
        const at = defaults(abi.sizeOfPointerSettings, wasm.pw_pointer_settings_init, kind);
        check(wasm.pw_pointer_set_settings(this.address, abi.writePointerSettings(at, plain)));
        check(wasm.pw_pointer_set_rules(this.address, ruleAt(rayRule), ruleAt(pixelRule)));
      });
    } catch (error) {
      this.dispose();
      throw error;
    }
  }

  /** Replaces all the settings, and keeps the hover, the press and the offset. */
  setSettings(settings: PointerSettings): void {
    // They are tried on another pointer first, so that a bad one changes nothing.
    const model = new Pointer(settings);
    try {
      call(() => {
        const [plain, ray, pixel] = [room(abi.sizeOfPointerSettings), room(abi.sizeOfRule), room(abi.sizeOfRule)];
        check(wasm.pw_pointer_settings(model.address, plain, abi.sizeOfPointerSettings));
        check(wasm.pw_pointer_rules(model.address, ray, pixel, abi.sizeOfRule));
        check(wasm.pw_pointer_set_settings(this.address, plain));
        check(wasm.pw_pointer_set_rules(this.address, ray, pixel));
      });
    } finally {
      model.dispose();
    }
  }

  /** Takes a sample. The first, and one that comes a second or more after the last, hovers at once. */
  aim(scene: Scene, time: number, aim: Aim, filter?: Filter): PointerReport {
    return this.#report((out) =>
      wasm.pw_pointer_aim(this.address, sceneAt(scene), number(time, "time"), aimAt(aim, scene), filterAt(filter), out),
    );
  }

  /** Says that tracking is lost. The hover and the press outlive that by the `grace` setting. */
  lose(scene: Scene, time: number): PointerReport {
    return this.#report((out) => wasm.pw_pointer_lose(this.address, sceneAt(scene), number(time, "time"), out));
  }

  /** Presses what is hovered, or what was hovered before the press jerked the aim. The answer is in `picked`. */
  press(scene: Scene, time: number): PointerReport {
    return this.#report((out) => wasm.pw_pointer_press(this.address, sceneAt(scene), number(time, "time"), out));
  }

  /** Lets go. `picked` is what was pressed, wherever the aim is now. */
  release(scene: Scene, time: number): PointerReport {
    return this.#report((out) => wasm.pw_pointer_release(this.address, sceneAt(scene), number(time, "time"), out));
  }

  /** Hovers the next candidate, for things in line. It holds until the aim moves. */
  step(scene: Scene, filter?: Filter): PointerReport {
    return this.#report((out) => wasm.pw_pointer_step(this.address, sceneAt(scene), filterAt(filter), out));
  }

  /** Ends the press and the hover at once, as when a window loses focus. */
  cancel(): PointerReport {
    return this.#report((out) => wasm.pw_pointer_cancel(this.address, out));
  }

  /** Says which thing the last press was meant for. The offset is learned from these calls alone. */
  confirm(scene: Scene, id: Id): void {
    call(() => check(wasm.pw_pointer_confirm(this.address, sceneAt(scene), id64(id))));
  }

  /** The learned correction, in degrees right and up. Set it to restore a stored one. */
  get offset(): Vec2 {
    return call(() => result(abi.sizeOfVec2, get.vec2, (offset) => wasm.pw_pointer_offset(this.address, offset)));
  }

  set offset(offset: Pixel) {
    call(() => check(wasm.pw_pointer_set_offset(this.address, numbersAt(offset, "offset", 2))));
  }

  /** Points along a laser that leaves straight and bends to end on the hover, or null without one. */
  curve(count: number): Vec3[] | null {
    const size = abi.sizeOfVec3 * whole(count, "count", 65_536);
    const read = (at: number): Vec3[] => readAll(at, count, abi.sizeOfVec3, get.vec3);
    return call(() => optional(size, read, (at, found) => wasm.pw_pointer_curve(this.address, at, count, found)));
  }

  #report(ask: (report: number) => number): PointerReport {
    return call(() => {
      const { eventCount, ...report } = result(abi.sizeOfPointerReport, abi.readPointerReport, ask);
      if (eventCount === 0) return { ...report, events: [] };
      const events = list(abi.sizeOfPointerEvent, abi.readPointerEvent, (...out) =>
        wasm.pw_pointer_events(this.address, ...out),
      );
      return { ...report, events };
    });
  }
}
