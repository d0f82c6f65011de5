import assert from "node:assert/strict";
import { test } from "node:test";
import * as THREE from "three";
import { accelerate, duplex, standInside } from "../duplex.js";
import { onShared, seeded } from "../kit.js";
import { stageWith } from "../stage.js";

const CLICKS = 1000;
const section = new THREE.Plane(new THREE.Vector3(-1, -0.2, 0).normalize(), 4.6);

/** Each sets a section up, and gives the function that says whether it cuts a mesh. */
const SECTIONS = {
  "no section": () => () => false,
  "the renderer's section": (renderer) => {
    renderer.clippingPlanes = [section];
    return () => true;
  },
  "a section of every other part": (_, meshes) => {
    const cut = Object.assign(meshes[0].material.clone(), { clippingPlanes: [section] });
    for (const mesh of meshes.filter((_, i) => i % 2)) mesh.material = cut;
    return (mesh) => mesh.material === cut;
  },
};

for (const [name, setUp] of Object.entries(SECTIONS)) {
  test(`with ${name}, at most 0.5% of clicks in the duplex are worse than a Raycaster's`, onShared, async (context) => {
    const [model, renderer] = [await duplex(), { localClippingEnabled: true }];
    const parts = accelerate(model);
    const isCut = setUp(renderer, parts);
    const { picker, camera, send } = await stageWith({ renderer }, model);
    const [random, raycaster] = [seeded(9), new THREE.Raycaster()];
    const isThere = ({ object, point }) => !isCut(object) || section.distanceToPoint(point) > -1e-6;
    const drawnAt = ([x, y]) => {
      raycaster.setFromCamera(new THREE.Vector2(x / 1000 - 1, 1 - y / 500), camera);
      const pastNear = ({ point }) => point.clone().applyMatrix4(camera.matrixWorldInverse).z < -camera.near;
      return raycaster.intersectObject(model).filter((hit) => pastNear(hit) && isThere(hit));
    };
    const faultOf = (pick, pixel) => {
      if (!pick) return drawnAt(pixel).length > 0 ? "nothing" : null;
      if (!isThere(pick)) return "cut";
      const { x, y } = pick.point.clone().project(camera);
      const place = [1000 * (1 + x), 500 * (1 - y)];
      if (Math.hypot(place[0] - pixel[0], place[1] - pixel[1]) > 40) return "out of reach";
      // A near miss lands on an outline, where rounding decides what a ray meets, so rays just beside it count too.
      const around = Array.from({ length: 9 }, (_, i) =>
        place.map((at, axis) => at + 0.05 * Math.sign(i) * Math.sin(i * 0.785 + axis * 1.571)),
      );
      const shows = (hits) => hits.some((hit) => hit.object === pick.object && hit.distance < hits[0].distance + 1e-3);
      const isFirst = (hits) => shows(hits) && Math.abs(hits[0].distance - pick.distance) < 0.02 * pick.distance;
      return around.some((at) => isFirst(drawnAt(at))) ? null : "hidden";
    };

    let clicked = null;
    picker.on("click", (event) => {
      clicked = event;
    });
    const [faults, counts] = [[], { hit: 0, forgiven: 0 }];
    for (let click = 0; click < CLICKS; click++) {
      standInside(camera, random);
      let pixel = [2000 * random(), 1000 * random()];
      // Random clicks seldom need forgiving, so one in four is within a few pixels of a part's corner.
      if (click % 4 === 0) {
        const part = parts[Math.floor(random() * parts.length)];
        camera.lookAt(part.localToWorld(part.getVertexPosition(0, new THREE.Vector3())));
        camera.updateMatrixWorld();
        pixel = [997 + 6 * random(), 497 + 6 * random()];
      }
      clicked = null;
      for (const type of ["down", "up", "leave"]) send(type, pixel);
      counts.hit += clicked !== null;
      counts.forgiven += clicked?.gap > 0;
      const fault = faultOf(clicked, pixel) ?? faultOf(picker.pick(pixel), pixel);
      if (fault) faults.push(fault);
    }
    context.diagnostic(`worse: ${faults.length} of ${CLICKS} ${faults}; ${JSON.stringify(counts)}`);
    assert.ok(faults.length <= 0.005 * CLICKS, `${faults}`);
    assert.ok(counts.hit > CLICKS / 2 && counts.forgiven > 0);
  });
}
