import {
  AdditiveBlending,
  AmbientLight,
  BufferGeometry,
  CanvasTexture,
  DoubleSide,
  Group,
  LineBasicMaterial,
  LineLoop,
  Mesh,
  MeshBasicMaterial,
  MeshLambertMaterial,
  PointLight,
  Points,
  PointsMaterial,
  RingGeometry,
  type Scene,
  SphereGeometry,
  Sprite,
  SpriteMaterial,
  Vector3,
} from "three";
import { seeded, TURN } from "../../shell/maths.js";

export interface Body {
  name: string;
  mesh: Mesh;
  radius: number;
  colour: string;
  move(time: number): void;
}

type Entry = [name: string, colour: string, radius: number, orbit: number, around?: string];

/** The names are real. The sizes and distances are made up to fit one screen. */
const BODIES: Entry[] = [
  ["Mercury", "#c9bcae", 0.07, 1.7],
  ["Venus", "#f2d398", 0.12, 2.8],
  ["Earth", "#62a8ff", 0.13, 4.2],
  ["Moon", "#dcdfe6", 0.055, 0.85, "Earth"],
  ["Mars", "#ff8663", 0.09, 5.4],
  ["Ceres", "#cfc8ba", 0.055, 6.3],
  ["Jupiter", "#e8bb8c", 0.32, 7.9],
  ["Io", "#ffe680", 0.055, 0.9, "Jupiter"],
  ["Europa", "#d6ecff", 0.055, 1.5, "Jupiter"],
  ["Saturn", "#ecd9a4", 0.23, 9.6],
  ["Titan", "#ffb45e", 0.06, 1.2, "Saturn"],
  ["Uranus", "#9fe8e6", 0.16, 10.9],
  ["Neptune", "#6f8cff", 0.16, 12],
];

/** Draws the sky, and gives the bodies that can be picked, each hung on the one that it circles. */
export function solarSystem(world: Scene): { bodies: Body[]; planets: Group; paths: Group[] } {
  const random = seeded(11);
  const ball = new SphereGeometry(1, 20, 14);
  const sun = new Mesh(ball, new MeshBasicMaterial({ color: "#fff1c4" }));
  Object.assign(sun, { name: "Sun" }).scale.setScalar(0.55);
  const planets = new Group().add(sun);
  world.add(glow(), stars(random), planets, new PointLight("#fff4dd", 3, 0, 0), new AmbientLight("#ffffff", 0.9));

  const hubs = new Map<string | undefined, Group>([[undefined, planets]]);
  const paths: Group[] = [];
  const bodies = BODIES.map(([name, colour, radius, orbit, around]): Body => {
    const [hub, mesh] = [
      new Group(),
      new Mesh(ball, new MeshLambertMaterial({ color: colour, emissive: colour, emissiveIntensity: 0.3 })),
    ];
    mesh.name = name;
    mesh.scale.setScalar(radius);
    const trim = new Group().add(path(orbit));
    hubs.get(around)?.add(hub.add(mesh), trim);
    hubs.set(name, hub);
    paths.push(trim);
    if (name === "Saturn") paths.push(rings(hub, colour));

    const [start, pace] = [TURN * random(), around ? 0.7 / orbit : 1.1 / orbit ** 1.1];
    const move = (time: number): void => {
      hub.position.setFromCylindricalCoords(orbit, start + pace * time, 0);
    };
    return { name, mesh, radius, colour, move };
  });
  bodies.push({ name: sun.name, mesh: sun, radius: sun.scale.x, colour: "#fff1c4", move: () => {} });
  return { bodies, planets, paths };
}

function path(radius: number): LineLoop {
  const points = Array.from({ length: 128 }, (_, i) =>
    new Vector3().setFromCylindricalCoords(radius, (TURN * i) / 128, 0),
  );
  return new LineLoop(new BufferGeometry().setFromPoints(points), new LineBasicMaterial({ color: "#27334f" }));
}

function rings(hub: Group, color: string): Group {
  const material = new MeshBasicMaterial({ color, side: DoubleSide, transparent: true, opacity: 0.55 });
  const group = new Group().add(new Mesh(new RingGeometry(0.33, 0.52, 40).rotateX(-1.9), material));
  hub.add(group);
  return group;
}

function stars(random: () => number): Points {
  const points = Array.from({ length: 2500 }, () =>
    new Vector3().setFromSphericalCoords(200, Math.acos(2 * random() - 1), TURN * random()),
  );
  return new Points(
    new BufferGeometry().setFromPoints(points),
    new PointsMaterial({ color: "#46527a", size: 1.3, sizeAttenuation: false }),
  );
}

function glow(): Sprite {
  const canvas = Object.assign(document.createElement("canvas"), { width: 128, height: 128 });
  const context = canvas.getContext("2d") as CanvasRenderingContext2D;
  const fade = context.createRadialGradient(64, 64, 0, 64, 64, 64);
  for (let step = 0; step <= 10; step++) fade.addColorStop(step / 10, `rgb(255 160 50 / ${(1 - step / 10) ** 3})`);
  context.fillStyle = fade;
  context.fillRect(0, 0, 128, 128);
  const sprite = new Sprite(
    new SpriteMaterial({ map: new CanvasTexture(canvas), blending: AdditiveBlending, depthWrite: false }),
  );
  sprite.scale.setScalar(6);
  return sprite;
}
