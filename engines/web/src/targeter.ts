import type { Scene } from "./scene.js";
import type { Camera } from "./types/geometry.js";
import type { Id } from "./types/picking.js";
import type { TargetingSettings } from "./types/settings.js";
import type {
  Action,
  Chart,
  Frame,
  Indicator,
  TargetingCandidate,
  TargetingEvent,
  TargetingReport,
  Zone,
} from "./types/targeting.js";
import * as abi from "./wasm/abi.js";
import { arrayAt, cameraAt, filterAt, vectorsAt } from "./wasm/arguments.js";
import { create, Handle } from "./wasm/handle.js";
import { call, check, defaults, lend, list, optional, result, room, wasm, zeroed } from "./wasm/runtime.js";
import { choose, get, id64, required } from "./wasm/values.js";

const [TAB, SCAN] = [abi.namesOfStrategy.indexOf("tab"), abi.namesOfStrategy.indexOf("scan")];

const sceneAt = (scene: Scene): number => Handle.addressOf(scene, "Scene");

/** One player's target. Call {@link act} for each input, and with "update" on frames without one. */
export class Targeter extends Handle {
  #target: Id | null = null;

  /** The default zones are for a world in metres. */
  constructor(settings: TargetingSettings = {}) {
    const { preset = "lockOn", tab, scan, ...plain } = settings;
    const kind = choose(preset, "preset", abi.namesOfTargetingPreset);
    super(
      "Targeter",
      create((targeter) => wasm.pw_targeter_new(kind, targeter)),
    );
    try {
      call(() => {
        const at = defaults(abi.sizeOfTargetingSettings, wasm.pw_targeting_settings_init, kind);
        check(wasm.pw_targeter_set_settings(this.address, abi.writeTargetingSettings(at, plain)));
        if (tab) check(wasm.pw_targeter_set_zones(this.address, TAB, zonesAt(tab), tab.length));
        if (scan) check(wasm.pw_targeter_set_zones(this.address, SCAN, zonesAt(scan), scan.length));
      });
    } catch (error) {
      this.dispose();
      throw error;
    }
  }

  /** Replaces all the settings, and keeps the target. */
  setSettings(settings: TargetingSettings): void {
    // They are tried on another targeter first, so that a bad one changes nothing.
    const model = new Targeter(settings);
    try {
      call(() => {
        const plain = room(abi.sizeOfTargetingSettings);
        check(wasm.pw_targeter_settings(model.address, plain, abi.sizeOfTargetingSettings));
        check(wasm.pw_targeter_set_settings(this.address, plain));
        for (const strategy of [TAB, SCAN]) {
          const count = model.#zoneCount(strategy);
          const [zones, found] = [room(count * abi.sizeOfZone), room(4)];
          for (let i = 0; i < count; i++) {
            check(wasm.pw_targeter_zone(model.address, strategy, i, zones + i * abi.sizeOfZone, abi.sizeOfZone, found));
          }
          check(wasm.pw_targeter_set_zones(this.address, strategy, zones, count));
        }
      });
    } finally {
      model.dispose();
    }
  }

  /** The target after the last action. */
  get target(): Id | null {
    return this.#target;
  }

  /** Looks at the scene, keeps or loses the lock, and then does what the player asks. */
  act(scene: Scene, frame: Frame, action: Action = "update"): TargetingReport {
    return call(() => {
      const query = [sceneAt(scene), frameAt(frame, scene), actionAt(action)] as const;
      const { target, softTarget } = result(abi.sizeOfTargetingReport, abi.readTargetingReport, (report) =>
        wasm.pw_targeter_act(this.address, ...query, report),
      );
      const events = list(abi.sizeOfTargetingEvent, readEvent, (...out) =>
        wasm.pw_targeter_events(this.address, ...out),
      );
      this.#target = target;
      return { target, softTarget, events };
    });
  }

  /** What the action "use" would use in this frame, for a prompt such as "Press E". */
  usable(scene: Scene, frame: Frame): Id | null {
    return call(() =>
      optional(8, get.u64, (...out) =>
        wasm.pw_targeter_usable(this.address, sceneAt(scene), frameAt(frame, scene), ...out),
      ),
    );
  }

  /** Those who could be targeted at the last action, by id. */
  onScreen(): TargetingCandidate[] {
    return call(() =>
      list(abi.sizeOfTargetingCandidate, abi.readTargetingCandidate, (...out) =>
        wasm.pw_targeter_on_screen(this.address, ...out),
      ),
    );
  }

  /** Where to draw the marks of the target, or of any other owner that is in the scene. */
  indicator(scene: Scene, camera: Camera, id: Id | null = this.#target): Indicator | null {
    const targeter = this.address;
    if (id === null) return null;
    return call(() =>
      optional(abi.sizeOfIndicator, abi.readIndicator, (...out) =>
        wasm.pw_targeter_indicator(targeter, sceneAt(scene), cameraAt(camera, scene), id64(id), ...out),
      ),
    );
  }

  /** The zones of "next" and the order of a fresh lap, to draw for a designer. */
  chart(scene: Scene, frame: Frame): Chart {
    return call(() => {
      const query = [this.address, sceneAt(scene), frameAt(frame, scene)] as const;
      const zones: Chart["zones"] = Array.from({ length: this.#zoneCount(TAB) }, () => ({ pixels: [], floor: [] }));
      const corners = list(abi.sizeOfZoneCorner, abi.readZoneCorner, (...out) =>
        wasm.pw_targeter_chart_zones(...query, ...out),
      );
      for (const { zone, pixel, floor } of corners) {
        if (pixel) zones[zone]?.pixels.push(pixel);
        if (floor) zones[zone]?.floor.push(floor);
      }
      return {
        zones,
        order: list(abi.sizeOfStop, abi.readStop, (...out) => wasm.pw_targeter_chart_order(...query, ...out)),
      };
    });
  }

  #zoneCount(strategy: number): number {
    const [zone, found] = [room(abi.sizeOfZone), room(4)];
    for (let count = 0; ; count++) {
      check(wasm.pw_targeter_zone(this.address, strategy, count, zone, abi.sizeOfZone, found));
      if (!get.bool(found)) return count;
    }
  }
}

function zonesAt(zones: readonly Zone[]): number {
  return arrayAt(zones, "zones", abi.sizeOfZone, (at, zone) => {
    const { kind, corners, ...plain } = zone as Zone & { corners?: ArrayLike<number>[] };
    choose(kind, "kind", abi.namesOfDetector);
    check(wasm.pw_zone_init(at, abi.sizeOfZone));
    abi.writeZone(at, {
      ...plain,
      detector: kind,
      corners: corners && vectorsAt(corners, "corners", 2),
      cornerCount: corners?.length,
    });
  });
}

function frameAt(frame: Frame, scene: Scene): number {
  const { camera, filter, tier, priority, detector, ...plain } = required(frame, "frame");
  required(plain.time, "time");
  required(plain.player, "player");
  const at = abi.writeFrame(defaults(abi.sizeOfFrame, wasm.pw_frame_init), plain);
  return abi.writeFrame(at, {
    camera: cameraAt(camera, scene),
    filter: filterAt(filter),
    tier: tier && wasm.relay_tier(),
    priority: priority && wasm.relay_priority(),
    detector: detector && wasm.relay_detector(),
    context: lend(
      (id) => Number(tier?.(id)),
      (id) => Number(priority?.(id)),
      (key, candidate) => (detector?.(key, abi.readTargetingCandidate(candidate)) ? 1 : 0),
    ),
  });
}

function actionAt(action: Action): number {
  const at = zeroed(abi.sizeOfAction);
  if (typeof action === "string") return abi.writeAction(at, { kind: action });
  required(action, "action");
  if ("flick" in action) return abi.writeAction(at, { kind: "flick", stick: required(action.flick, "flick") });
  if ("click" in action) return abi.writeAction(at, { kind: "click", pixel: required(action.click, "click") });
  return abi.writeAction(at, { kind: "set", id: required(action.set, "set") });
}

function readEvent(at: number): TargetingEvent {
  const event = abi.readTargetingEvent(at);
  return { ...event, from: event.kind === "changed" ? event.from : null };
}
