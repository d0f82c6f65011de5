import {
  BoxGeometry,
  type BufferGeometry,
  CylinderGeometry,
  DoubleSide,
  Group,
  type Material,
  Mesh,
  MeshLambertMaterial,
  SphereGeometry,
  TorusGeometry,
  Vector3,
} from "three";

type Place = [x: number, y: number, z: number];

const paint = (color: string, opacity = 1): Material =>
  new MeshLambertMaterial({ color, opacity, transparent: opacity < 1, side: DoubleSide });

/** Adds named parts to a model, in metres. */
class Kit {
  readonly model = new Group();
  readonly #counts = new Map<string, number>();

  /** Between two opposite corners. */
  block(name: string, material: Material, from: Place, to: Place): void {
    const [low, high] = [new Vector3(...from), new Vector3(...to)];
    const size = high.clone().sub(low).toArray().map(Math.abs);
    this.put(name, material, new BoxGeometry(...size), low.lerp(high, 0.5).toArray());
  }

  rod(name: string, material: Material, from: Place, to: Place, radius: number): void {
    const along = new Vector3(...to).sub(new Vector3(...from));
    const geometry = new CylinderGeometry(radius, radius, along.length(), radius > 0.05 ? 24 : 8);
    const mesh = this.put(name, material, geometry, new Vector3(...from).addScaledVector(along, 0.5).toArray());
    mesh.quaternion.setFromUnitVectors(new Vector3(0, 1, 0), along.normalize());
  }

  put(name: string, material: Material, geometry: BufferGeometry, at: Place): Mesh {
    const count = (this.#counts.get(name) ?? 0) + 1;
    this.#counts.set(name, count);
    const mesh = Object.assign(new Mesh(geometry, material), { name: `${name} ${count}` });
    mesh.position.set(...at);
    this.model.add(mesh);
    return mesh;
  }
}

/** A made-up pumping station, with its roof and two walls left off. Most of its parts are thin or small. */
export function station(): Group {
  const kit = new Kit();
  shell(kit);
  gallery(kit);
  const [pipe, steel] = [paint("#3fa7c4"), paint("#b9c3d6")];
  for (const x of [-3.6, -1.2, 1.2]) pump(kit, x, pipe, steel);
  kit.rod("Main", pipe, [-6, 2.1, 0.9], [4.1, 2.1, 0.9], 0.14);
  kit.rod("Tank", steel, [4.6, 0.3, 1.2], [4.6, 2.6, 1.2], 0.8);
  kit.put(
    "Dome",
    steel,
    new SphereGeometry(0.8, 24, 8, 0, 2 * Math.PI, 0, Math.PI / 2).scale(1, 0.4, 1),
    [4.6, 2.6, 1.2],
  );
  for (const [x, z] of [
    [4.1, 0.7],
    [5.1, 0.7],
    [4.1, 1.7],
    [5.1, 1.7],
  ] as const)
    kit.rod("Leg", steel, [x, 0, z], [x, 0.3, z], 0.04);
  return kit.model;
}

function shell(kit: Kit): void {
  const [wall, frame, glass] = [paint("#6f7fa8"), paint("#2c3654"), paint("#a8e4ff", 0.25)];
  const [red, cable] = [paint("#ff6b7a"), paint("#e8edf7")];
  kit.block("Floor", paint("#3a4668"), [-6.2, -0.25, -4.2], [6.2, 0, 4.2]);
  kit.block("Wall", wall, [-6.2, 0, -4.2], [-6, 5.4, 4.2]);
  kit.block("Wall", wall, [-6, 0, -4.2], [6.2, 3.6, -4]);
  kit.block("Lintel", wall, [-6, 4.9, -4.2], [6.2, 5.4, -4]);
  for (let bay = 0; bay < 4; bay++) {
    const x = -6 + 3.05 * bay;
    kit.block("Pier", wall, [x + 2.45, 3.6, -4.2], [x + 3.05, 4.9, -4]);
    kit.block("Window", glass, [x, 3.6, -4.11], [x + 2.45, 4.9, -4.09]);
    for (const across of [0.8, 1.62])
      kit.block("Mullion", frame, [x + across, 3.6, -4.14], [x + across + 0.04, 4.9, -4.06]);
  }
  kit.block("Door", frame, [-6, 0, 2.2], [-5.95, 2.1, 3.2]);
  kit.rod("Handle", cable, [-5.9, 1.05, 2.3], [-5.9, 1.05, 2.45], 0.015);
  kit.block("Alarm", red, [-6, 1.4, 3.5], [-5.94, 1.5, 3.6]);
  kit.rod("Conduit", cable, [-5.98, 4.4, -4], [-5.98, 4.4, 3.55], 0.015);
  kit.rod("Conduit", cable, [-5.98, 1.5, 3.55], [-5.98, 4.4, 3.55], 0.015);
  for (const z of [-2.5, -0.5, 1.5]) kit.put("Sensor", red, new SphereGeometry(0.055, 10, 6), [-5.95, 4.4, z]);
}

function gallery(kit: Kit): void {
  const [deck, rail, cabinet] = [paint("#8794b5"), paint("#ff9d5c"), paint("#c9d2e6")];
  const lamps = [paint("#7be0a0"), paint("#ff6b7a")];
  kit.block("Gallery", deck, [-6, 2.55, -4], [2, 2.7, -2]);
  for (const x of [-3.4, -0.8, 1.8]) kit.block("Column", deck, [x, 0, -2.2], [x + 0.14, 2.55, -2.06]);
  kit.rod("Handrail", rail, [-6, 3.7, -2.05], [2, 3.7, -2.05], 0.022);
  for (let x = -5.6; x < 2.1; x += 0.4) kit.rod("Baluster", rail, [x, 2.7, -2.05], [x, 3.7, -2.05], 0.012);
  for (let step = 1; step < 14; step++) {
    const [x, y] = [2 + 0.27 * (step - 1), 2.7 - (2.7 * step) / 14];
    kit.block("Tread", deck, [x, y - 0.05, -3.2], [x + 0.29, y, -2]);
    kit.rod("Baluster", rail, [x + 0.27, y, -2.05], [x + 0.27, y + 1, -2.05], 0.012);
  }
  kit.rod("Handrail", rail, [2, 3.7, -2.05], [5.51, 1.19, -2.05], 0.022);
  for (const x of [-5.4, -4.3, -3.2]) {
    kit.block("Cabinet", cabinet, [x, 2.7, -4], [x + 0.9, 4.2, -3.6]);
    for (const [nth, lamp] of [...lamps, ...lamps].entries()) {
      kit.rod("Button", lamp, [x + 0.18 * (nth + 1), 3.95, -3.6], [x + 0.18 * (nth + 1), 3.95, -3.57], 0.03);
    }
  }
}

function pump(kit: Kit, x: number, pipe: Material, steel: Material): void {
  const [green, red] = [paint("#4fb98a"), paint("#ff6b7a")];
  kit.block("Plinth", paint("#566289"), [x - 0.55, 0, 0.4], [x + 0.55, 0.2, 2.9]);
  kit.rod("Motor", green, [x, 0.55, 1.6], [x, 0.55, 2.7], 0.35);
  kit.rod("Shaft", steel, [x, 0.55, 1.1], [x, 0.55, 1.6], 0.04);
  kit.rod("Pump", pipe, [x, 0.6, 0.7], [x, 0.6, 1.1], 0.4);
  kit.rod("Suction pipe", pipe, [x, 0.6, -4], [x, 0.6, 0.7], 0.11);
  kit.rod("Riser", pipe, [x, 0.9, 0.9], [x, 2.1, 0.9], 0.09);
  kit.rod("Flange", steel, [x, 1.2, 0.9], [x, 1.26, 0.9], 0.18);
  kit.rod("Stem", steel, [x, 1.6, 0.9], [x, 1.6, 1.25], 0.015);
  kit.put("Valve wheel", red, new TorusGeometry(0.16, 0.015, 6, 20), [x, 1.6, 1.25]);
  kit.rod("Gauge line", steel, [x + 0.5, 2.1, 0.9], [x + 0.5, 2.5, 0.9], 0.01);
  kit.rod("Gauge", paint("#ffffff"), [x + 0.5, 2.55, 0.88], [x + 0.5, 2.55, 0.92], 0.07);
  for (const across of [-0.46, 0.46]) {
    for (const z of [0.5, 1.65, 2.8]) kit.rod("Bolt", steel, [x + across, 0.2, z], [x + across, 0.26, z], 0.03);
  }
}
