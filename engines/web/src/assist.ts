import type { Scene } from "./scene.js";
import type { AssistInput, AssistReport, Projectile, Shot } from "./types/assist.js";
import type { Filter } from "./types/picking.js";
import type { AssistSettings } from "./types/settings.js";
import * as abi from "./wasm/abi.js";
import { filterAt, numbersAt, rayFields } from "./wasm/arguments.js";
import { create, Handle } from "./wasm/handle.js";
import { call, check, defaults, list, result, wasm } from "./wasm/runtime.js";
import { number, only, required } from "./wasm/values.js";

/** Aim assist for one player. Give it the turn that the stick asks for, and make the turn that it gives back. */
export class Assist extends Handle {
  constructor(settings: AssistSettings = {}) {
    super(
      "Assist",
      create((assist) => wasm.pw_assist_new(assist)),
    );
    try {
      this.setSettings(settings);
    } catch (error) {
      this.dispose();
      throw error;
    }
  }

  /** Replaces all the settings, and keeps the target. */
  setSettings(settings: AssistSettings): void {
    call(() => {
      const at = defaults(abi.sizeOfAssistSettings, wasm.pw_assist_settings_init);
      check(wasm.pw_assist_set_settings(this.address, abi.writeAssistSettings(at, settings)));
    });
  }

  /** Call it in each frame, after the targets have moved. */
  update(scene: Scene, input: AssistInput, filter?: Filter): AssistReport {
    for (const name of ["time", "ray", "turn"] as const) required(required(input, "input")[name], name);
    return call(() => {
      const at = defaults(abi.sizeOfAssistInput, wasm.pw_assist_input_init);
      abi.writeAssistInput(at, { ...input, ray: rayFields(input.ray) });
      const report = result(abi.sizeOfAssistReport, abi.readAssistReport, (report) =>
        wasm.pw_assist_update(this.address, Handle.addressOf(scene, "Scene"), at, filterAt(filter), report),
      );
      return report.target === null ? { ...report, at: null, velocity: null } : report;
    });
  }
}

/** Each direction in which a projectile meets a target that keeps its velocity, soonest first. */
export function lead(projectile: Projectile): Shot[] {
  only(required(projectile, "projectile"), abi.keysOfProjectile, "Projectile");
  const { from, speed, at, velocity = [0, 0, 0], gravity = [0, 0, 0] } = projectile;
  return call(() => {
    const start = [numbersAt(from, "from", 3), number(speed, "speed"), numbersAt(at, "at", 3)] as const;
    const motion = [numbersAt(velocity, "velocity", 3), numbersAt(gravity, "gravity", 3)] as const;
    return list(abi.sizeOfShot, abi.readShot, (...out) => wasm.pw_lead(...start, ...motion, ...out));
  });
}
