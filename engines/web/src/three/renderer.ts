import type { Object3D } from "three";
import type { Renderer } from "./looks.js";

/** Finds the renderer that draws a scene, for its clipping planes. A canvas does not lead to it, but a scene is told. */
export class RendererWatch {
  readonly #unhooks = new Map<Object3D, () => void>();

  constructor(
    private readonly canvas: HTMLElement,
    public renderer: Renderer | null,
  ) {}

  watch(scene: Object3D): void {
    if (this.renderer || this.#unhooks.has(scene)) return;
    const before = scene.onBeforeRender;
    const hook: typeof before = (renderer, ...rest) => {
      if (!this.renderer || renderer.domElement === this.canvas) this.renderer = renderer;
      before.call(scene, renderer, ...rest);
    };
    scene.onBeforeRender = hook;
    this.#unhooks.set(scene, () => {
      if (scene.onBeforeRender === hook) scene.onBeforeRender = before;
    });
  }

  dispose(): void {
    for (const unhook of this.#unhooks.values()) unhook();
    this.#unhooks.clear();
  }
}
