import type { Subject } from "pickwise/three";
import { DoubleSide, Group, type InstancedMesh, Mesh, MeshBasicMaterial } from "three";

/** Tints some parts, by drawing them again. */
export class Highlight extends Group {
  readonly #material: MeshBasicMaterial;
  #key = "";

  constructor(color: string, opacity: number) {
    super();
    const offset = { polygonOffset: true, polygonOffsetFactor: -1, polygonOffsetUnits: -1 };
    this.#material = new MeshBasicMaterial({ color, opacity, transparent: true, side: DoubleSide, ...offset });
  }

  /** Says whether they are other parts than before. */
  show(subjects: Subject[]): boolean {
    const key = subjects.map(({ object, instanceId }) => `${object.id} ${instanceId}`).join();
    if (key === this.#key) return false;
    this.#key = key;
    this.clear();
    for (const { object, instanceId } of subjects) {
      if (!(object instanceof Mesh)) continue;
      const copy = Object.assign(new Mesh(object.geometry, this.#material), { matrixAutoUpdate: false });
      if (instanceId !== null) (object as InstancedMesh).getMatrixAt(instanceId, copy.matrix);
      copy.matrix.premultiply(object.matrixWorld);
      this.add(copy);
    }
    return true;
  }
}
