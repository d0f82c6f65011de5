import type { Scene } from "./scene.js";
import type { Vector } from "./types/geometry.js";
import type { Filter, Id } from "./types/picking.js";
import type { AwarenessSettings } from "./types/settings.js";
import type { AwarenessEvent, Meter, Observer } from "./types/sight.js";
import * as abi from "./wasm/abi.js";
import { filterAt, numbersAt, observersAt } from "./wasm/arguments.js";
import { create, Handle } from "./wasm/handle.js";
import { call, check, defaults, list, optional, wasm } from "./wasm/runtime.js";
import { id64, number, whole } from "./wasm/values.js";

/** The meters of any number of observers, each for every owner that it has seen lately. */
export class Awareness extends Handle {
  constructor(settings: AwarenessSettings = {}) {
    super(
      "Awareness",
      create((awareness) => wasm.pw_awareness_new(awareness)),
    );
    try {
      this.setSettings(settings);
    } catch (error) {
      this.dispose();
      throw error;
    }
  }

  /** Replaces all the settings, and keeps the meters. */
  setSettings(settings: AwarenessSettings): void {
    call(() => {
      const at = defaults(abi.sizeOfAwarenessSettings, wasm.pw_awareness_settings_init);
      check(wasm.pw_awareness_set_settings(this.address, abi.writeAwarenessSettings(at, settings)));
    });
  }

  /** Scales how fast an owner fills every meter: less than 1 in the dark, 0 for unseen. */
  setFactor(owner: Id, factor: number): void {
    call(() => check(wasm.pw_awareness_set_factor(this.address, id64(owner, "owner"), number(factor, "factor"))));
  }

  /** Gives one observer a factor for an owner in place of the owner's own, or with null takes it away again. */
  setPairFactor(observer: Id, owner: Id, factor: number | null): void {
    call(() => {
      const at = factor === null ? 0 : numbersAt([factor], "factor", 1);
      check(wasm.pw_awareness_set_pair_factor(this.address, id64(observer, "observer"), id64(owner, "owner"), at));
    });
  }

  /** Raises a meter to at least `level`, as for a noise at `at` or a shout. The next update has the events. */
  alert(observer: Id, owner: Id, at: Vector, level: number): void {
    const pair = [id64(observer, "observer"), id64(owner, "owner")] as const;
    call(() => check(wasm.pw_awareness_alert(this.address, ...pair, numbersAt(at, "at", 3), number(level, "level"))));
  }

  /** Moves the meters on to `time`, looks again, and says what has happened. Each observer keeps its `id` between updates. */
  update(scene: Scene, time: number, observers: readonly (Observer & { id: Id })[], filter?: Filter): AwarenessEvent[] {
    return call(() => {
      const query = [number(time, "time"), ...observersAt(observers), filterAt(filter)] as const;
      for (const { id } of observers) whole(id, "id");
      check(wasm.pw_awareness_update(this.address, Handle.addressOf(scene, "Scene"), ...query));
      return list(abi.sizeOfAwarenessEvent, abi.readAwarenessEvent, (...out) =>
        wasm.pw_awareness_events(this.address, ...out),
      );
    });
  }

  /** One observer's meter for one owner, or null when it is empty and the owner is out of sight. */
  meter(observer: Id, owner: Id): Meter | null {
    const pair = [id64(observer, "observer"), id64(owner, "owner")] as const;
    return call(() =>
      optional(abi.sizeOfMeter, abi.readMeter, (...out) => wasm.pw_awareness_meter(this.address, ...pair, ...out)),
    );
  }

  /** Every meter, by observer and then by owner. */
  meters(): Meter[] {
    return call(() => list(abi.sizeOfMeter, abi.readMeter, (...out) => wasm.pw_awareness_meters(this.address, ...out)));
  }

  /** Drops an observer's meters and factors, without events: for a guard who is knocked out. */
  forgetObserver(observer: Id): void {
    call(() => check(wasm.pw_awareness_forget_observer(this.address, id64(observer, "observer"))));
  }

  /** Drops every meter and factor for an owner, without events: for a player who respawns. */
  forgetOwner(owner: Id): void {
    call(() => check(wasm.pw_awareness_forget_owner(this.address, id64(owner, "owner"))));
  }
}
