// At a depth of 10, a world unit is 10 pixels, and the origin is at (200, 100).

import { Canvas } from "@react-three/fiber";
import { Pickwise } from "pickwise/react";
import { StrictMode, useState } from "react";
import { createRoot } from "react-dom/client";
import { Plane, Vector3 } from "three";

const outer = document.getElementById("outer");
const heard = [];
const note = (name) => (event) => {
  heard.push(name);
  globalThis.last = event;
};
const stop = (name) => (event) => {
  event.stopPropagation();
  note(name)(event);
};

function Dot({ x, y = 0, z = -10, ...rest }) {
  return (
    <mesh position={[x, y, z]} {...rest}>
      <sphereGeometry args={[0.1]} />
    </mesh>
  );
}

function Wall({ x, z, clippingPlanes = null, ...rest }) {
  return (
    <mesh position={[x, 0, z]} {...rest}>
      <planeGeometry args={[8, 8]} />
      <meshBasicMaterial clippingPlanes={clippingPlanes} />
    </mesh>
  );
}

function App() {
  const [forgiving, setForgiving] = useState(true);
  Object.assign(globalThis, { heard, setForgiving });
  const source = location.search ? { eventSource: outer, eventPrefix: "client" } : {};
  return (
    <Canvas
      camera={{ fov: 90, position: [0, 0, 0], rotation: [0, 0, 0] }}
      gl={{ localClippingEnabled: true }}
      frameloop="demand"
      onPointerMissed={note("missed")}
      {...source}
    >
      {forgiving && <Pickwise onReady={note("ready")} />}
      {/* biome-ignore lint/a11y/noStaticElementInteractions: This is a three.js group, and no element. */}
      <group onClick={note("group")}>
        <Dot x={-15} onClick={note("bubbles")} onPointerOver={note("over")} onPointerOut={note("out")} />
      </group>
      <Dot x={-2} onClick={stop("stops")} />
      <Dot x={2} onClick={note("passes")} />
      <Wall x={0} z={-10.5} onClick={note("wall")} />
      <Dot x={15} onClick={note("hidden")} />
      <Wall x={13} z={-9} />
      <Dot x={-8} y={7} visible={false} scale={10} onClick={note("hit box")} />
      <Wall
        x={7}
        z={-10}
        position={[7, -9, -10]}
        clippingPlanes={[new Plane(new Vector3(1, 0, 0), -7)]}
        onClick={note("half")}
      />
    </Canvas>
  );
}

createRoot(outer).render(
  <StrictMode>
    <App />
  </StrictMode>,
);
