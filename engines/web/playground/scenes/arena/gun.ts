import { Assist, type AssistReport, type Ray, type Scene } from "pickwise";
import { MathUtils, Vector3 } from "three";
import { COLOURS } from "../../shell/overlay.js";
import type { Figure } from "../../shell/props.js";
import type { Shell } from "../../shell/shell.js";

const RANGE = 22;
const FILTER = { range: [0, RANGE] };

/** The player's line of fire, with aim assist. */
export class Gun {
  readonly assist = new Assist();
  report: AssistReport | null = null;
  readonly #ray = { from: new Vector3(), dir: new Vector3() } satisfies Ray;
  #flashUntil = 0;

  constructor(
    private readonly scene: Scene,
    private readonly player: Figure,
  ) {}

  /** Takes the turn that is asked for, and gives the one to make. Both are in degrees a second to the right. */
  steer(time: number, turn: number, moving: boolean): number {
    this.#ray.from.fromArray(this.player.centre);
    this.#ray.dir.fromArray(this.player.facing);
    this.report = this.assist.update(this.scene, { time, ray: this.#ray, turn: [turn, 0], moving }, FILTER);
    return this.report.turn[0];
  }

  /** Who is hit, and the degrees by which the shot was bent. */
  fire(time: number): { id: number | null; bend: number } {
    const dir = new Vector3(...(this.report?.shot ?? this.#ray.dir));
    this.#flashUntil = time + 0.15;
    const id = this.scene.pick({ from: this.#ray.from, dir }, "ray", FILTER)?.id ?? null;
    return { id, bend: MathUtils.radToDeg(dir.angleTo(this.#ray.dir)) };
  }

  draw(shell: Shell, time: number): void {
    const [{ from, dir }, at] = [this.#ray, this.report?.at];
    const wall = this.scene.cast(from, dir.clone().multiplyScalar(RANGE).add(from));
    const line = [0.5, wall?.distance ?? RANGE].map((far) => shell.pixelOf(dir.clone().multiplyScalar(far).add(from)));
    const ink = time < this.#flashUntil ? { width: 4 } : { alpha: 0.7, dash: [2, 6] };
    shell.overlay.path(line, { stroke: at ? COLOURS.green : COLOURS.soft, ...ink });
    if (at) shell.overlay.cross(shell.pixelOf(at), 7, { stroke: COLOURS.green, width: 2 });
  }

  dispose(): void {
    this.assist.dispose();
  }
}
