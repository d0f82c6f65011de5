import { type Scene, Mesh as Triangles } from "pickwise";
import { Group, IcosahedronGeometry, Mesh, MeshLambertMaterial, type Vector3 } from "three";
import { seeded, TURN } from "../../shell/maths.js";

const [OCCLUDER, RADIUS, LIFETIME] = [1000, 2.6, 8];

/** One cloud of smoke: an occluder that lets a share of sight through, and more as it thins. */
export class Smoke extends Group {
  readonly #material = new MeshLambertMaterial({ color: "#c8d0e0", transparent: true, depthWrite: false });
  #age = LIFETIME;

  constructor(private readonly scene: Scene) {
    super();
    const [ball, random] = [new IcosahedronGeometry(1, 2), seeded(2)];
    for (let puff = 0; puff < 9; puff++) {
      const mesh = new Mesh(ball, this.#material);
      mesh.position.setFromCylindricalCoords(puff === 0 ? 0 : 0.55, (TURN * puff) / 8, 0.2 * random());
      mesh.scale.setScalar(puff === 0 ? 0.7 : 0.4 + 0.1 * random());
      this.add(mesh);
    }
    const triangles = new Triangles(ball.getAttribute("position").array as Float32Array);
    scene.insertOccluder(OCCLUDER, triangles, { enabled: false });
    triangles.dispose();
  }

  /** The share of sight that gets through. */
  get transmission(): number {
    return Math.min(1, 0.05 + 0.95 * (this.#age / LIFETIME) ** 4);
  }

  drop(at: Vector3): void {
    this.position.copy(at).setY(0.7);
    this.#age = 0;
  }

  advance(elapsed: number): void {
    this.#age += elapsed;
    this.visible = this.#age < LIFETIME;
    this.scale.setScalar(RADIUS * Math.min(1, 0.4 + 3 * this.#age));
    this.rotation.y += 0.3 * elapsed;
    this.updateMatrix();
    const { transmission, visible: enabled } = this;
    this.#material.opacity = 0.3 * (1 - transmission);
    this.scene.setOccluder(OCCLUDER, null, { transform: this.matrix.elements, transmission, enabled });
  }
}
