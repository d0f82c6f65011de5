// Every scene runs with its motion on, so these wait for conditions and never for a time.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { onShared, SHARED } from "../kit.js";
import { drag, touch } from "./chromium.js";
import { cell, DESK, drop, frames, open, PHONE, says, shows, spot, spots, timed } from "./stage.js";

const status = (page) => page.getByRole("status").textContent();
const isPlaying = (page) => page.evaluate("document.activeElement.matches('.stage')");

test("Building opens first: a near miss, the exact ray, a section, a measure and a box", () =>
  open("", DESK, async (page) => {
    await says(page, "Point at a rail");
    const [x, y] = await spot(page, 0.47, 0.35);
    let offset = 0;
    do {
      await page.mouse.click(x + 3 * ++offset, y);
      assert.ok(offset < 20, "some click along the gallery is forgiven");
    } while (!/Picked Baluster \d+, where an exact ray takes/.test(await status(page)));
    await page.getByLabel("Pick with").selectOption("ray");
    await page.mouse.click(x + 3 * offset, y);
    await says(page, /^Picked (?!Baluster)[\w ]+$/);
    await page.getByLabel("Pick with").selectOption("visible");
    await page.getByLabel("Section").fill("30");
    await page.mouse.click(x + 3 * offset, y);
    await says(page, /^Picked (?!Baluster)/);
    await page.getByLabel("Section").fill("100");

    await page.getByLabel("Tool").selectOption("select");
    await drag(page, ...(await spots(page, [0.6, 0.6], [0.4, 0.4])));
    await says(page, /\d\d parts selected/);
    const touched = Number.parseInt(await status(page), 10);
    await drag(page, ...(await spots(page, [0.4, 0.4], [0.6, 0.6])));
    assert.ok(Number.parseInt(await status(page), 10) < touched);
    await timed(page);
  }));

test("Building takes a dropped Draco model, measures between its edges, and keeps it after a bad one", onShared, () =>
  open("planets", DESK, async (page) => {
    const box = readFileSync(`${SHARED}/data/formats/gltf/BoxDraco.glb`);
    await says(page, "Click a planet");
    await drop(page, ["box.glb", box]);
    await says(page, "box.glb is ready");
    await drop(page, ["cut.glb", box.subarray(0, 200)]);
    await says(page, "cut.glb cannot be shown");
    await page.getByLabel("Tool").selectOption("measure");
    for (const at of await spots(page, [0.45, 0.5], [0.55, 0.5])) await page.mouse.click(...at);
    await says(page, /^0\.\d+ m, \w+ to \w+/);
  }),
);

test("Laser: the mouse and the keys select, and the settings reach the rule and the code", () =>
  open("laser", DESK, async (page) => {
    await page.mouse.click(...(await spot(page, 0.55, 0.5)));
    await says(page, /Node \d+ selected/);
    await page.keyboard.press("Enter");
    await says(page, /Node \d+ (let go|selected)/);
    await page.locator('.stage[aria-busy="false"]').waitFor();
    await timed(page);

    await page.mouse.move(...(await spot(page, 0.02, 0.9)));
    await page.getByLabel("Reach").fill("1");
    await shows(page, "Angle", "nothing");
    await page.keyboard.press("End");
    await shows(page, "Angle", /node \d+/);
    assert.match(await page.locator("pre").textContent(), /maxAngle: 15/);
  }));

test("Planets: both ways are judged at the press, and a double click, a drag or a slight follow are what they seem", () =>
  open("planets", DESK, async (page) => {
    // The body to click has a cyan ring.
    await page.evaluate(() => {
      const { arc, stroke } = CanvasRenderingContext2D.prototype;
      let centre;
      Object.assign(CanvasRenderingContext2D.prototype, {
        arc(...given) {
          centre = given.slice(0, 2);
          arc.apply(this, given);
        },
        stroke() {
          if (this.strokeStyle === "#5ad1e6") globalThis.ring = centre;
          stroke.call(this);
        },
      });
    });
    const sun = await spot(page, 0.5, 0.45);
    await page.mouse.click(...sun);
    await says(page, /^Sun: an exact ray hits it too/);

    const [corner, speed] = [await spot(page, 0, 0), page.getByLabel("Speed")];
    await page.getByRole("button", { name: "Play ten rounds" }).click();
    for (let round = 1; round <= 3; round++) {
      await speed.fill("0");
      await frames(page, 2);
      const [x, y] = (await page.evaluate("ring")).map((at, axis) => at + corner[axis]);
      await page.mouse.move(x, y);
      await page.mouse.down();
      await speed.fill("4");
      await frames(page, 5);
      await page.mouse.move(x + 6, y);
      await page.mouse.up();
      await says(page, `(${round + 1} of 10)`);
    }
    const hits = await Promise.all(["Exact ray", "pickwise"].map((row) => cell(page, row).textContent()));
    // A body may be behind another at the moment when it is stopped.
    assert.ok(hits[0] >= 2 && hits[1] >= 2, `${hits}`);

    await page.mouse.dblclick(...sun);
    await drag(page, sun, [sun[0] + 30, sun[1]], sun);
    assert.match(await status(page), /\(5 of 10\)/);
    for (let round = 5; round <= 10; round++) await page.keyboard.press("Enter");
    await says(page, /An exact ray missed \d+ of 10, and pickwise \d/);
    await timed(page);
  }));

test("Arena: keys and a gamepad change the target, play goes on after Esc or a slider, and aim assist slows a turn", () =>
  open("arena", DESK, async (page) => {
    await says(page, "Target: ");
    const changes = async (act) => {
      const before = await status(page);
      await act();
      await says(page, new RegExp(`^(?!${before}$)Target: `));
    };
    for (const key of ["Tab", "Shift+Tab", "ArrowRight"]) await changes(() => page.keyboard.press(key));
    await page.keyboard.press("Escape");
    await says(page, "let go");
    await changes(() => page.keyboard.press("Tab"));
    await page.getByLabel("Grace").click();
    assert.ok(await isPlaying(page));
    await page.keyboard.press("KeyP");
    assert.ok(!(await isPlaying(page)));
    await page.keyboard.down("KeyE");
    assert.ok(await isPlaying(page));
    await page
      .locator('tr:has(> th:text-is("Line of fire"))')
      .filter({ hasText: /[a-z][5-9]\d%/ })
      .waitFor();
    await page.keyboard.up("KeyE");
    await page.keyboard.press("KeyF");
    await says(page, /^(Shot|Missed|Target|\w+ defeated)/);

    // Chromium cannot be given a gamepad, so this one is a stand-in with its right bumper down.
    await page.keyboard.press("Escape");
    await frames(page, 2);
    await changes(() =>
      page.evaluate(() => {
        const buttons = Array.from({ length: 16 }, (_, i) => ({ pressed: i === 5, value: Number(i === 5) }));
        navigator.getGamepads = () => [{ connected: true, axes: [0, 0, 0, 0], buttons }];
      }),
    );
    await timed(page);
  }));

test("Stealth: after a click on Crouch, someone walks out of cover, and the alarm stays on", () =>
  open("stealth", DESK, async (page) => {
    await says(page, "Reach the gem");
    const crouch = page.getByRole("checkbox", { name: "Crouch" });
    await crouch.click();
    assert.ok(await isPlaying(page));
    await page.keyboard.press("KeyC");
    assert.ok(!(await crouch.isChecked()));
    await page.getByLabel("Time to spot").fill("0.2");
    await page.getByLabel("Half angle").fill("180");
    await page.getByLabel("Range").fill("30");
    await page.keyboard.down("KeyW");
    await says(page, /Guards \d.* and \d spotted you!/);
    await page.keyboard.up("KeyW");
    await page.getByLabel("Time to spot").fill("4");
    await page.keyboard.press("KeyX");
    await frames(page, 5);
    assert.match(await status(page), /spotted you!/);
    await timed(page);
  }));

/** A square of 21 by 21 points, as rows of a table. */
const grid = (east, north, step) =>
  Array.from(
    { length: 441 },
    (_, i) => `${east + step * (i % 21)},${north + step * Math.floor(i / 21)},${step / 2}\n`,
  ).join("");

async function measure(page) {
  const ends = [];
  for (const at of await spots(page, [0.4, 0.55], [0.6, 0.55])) {
    await page.mouse.click(...at);
    await frames(page, 2);
    ends.push((await cell(page, "Position").textContent()).split(", ").map(Number));
  }
  const [shown, expected] = [
    Number.parseFloat(await cell(page, "Distance").textContent()),
    Math.hypot(...ends[0].map((at, i) => at - ends[1][i])),
  ];
  assert.ok(expected > 0 && Math.abs(shown / expected - 1) < 2e-3, `${shown} between ${ends}`);
}

test("Scan: measures and lassos; front only recounts, and Esc clears", () =>
  open("scan", DESK, async (page) => {
    const asked = [];
    page.on("request", (request) => asked.push(request.url()));
    await says(page, /^60,000 points/);
    await measure(page);
    await timed(page);
    await page.getByLabel("Tool").selectOption("lasso");
    await drag(page, ...(await spots(page, [0.1, 0.2], [0.9, 0.2], [0.9, 0.9], [0.1, 0.9])));
    await shows(page, "In the lasso", /^\d\d,\d+$/);
    const count = async () => Number((await cell(page, "In the lasso").textContent()).replace(",", ""));
    const all = await count();
    await page.getByLabel("Lasso front only").check();
    assert.ok((await count()) < all && (await count()) > 0);
    await page.keyboard.press("Escape");
    for (const row of ["In the lasso", "Distance"]) await shows(page, row, "–");
    assert.deepEqual(
      asked.filter((url) => url.includes("files")),
      [],
      "the readers wait to be asked for",
    );
  }));

test("Scan: dropped files, good, awkward and bad", () =>
  open("planets", DESK, async (page) => {
    await says(page, "Click a planet");
    const name = "<img src=x onerror=alert(1)>.laz";
    await drop(page, [name, "LASF\0\0"]);
    await page.locator(".status.bad").filter({ hasText: name }).waitFor();
    assert.equal(await page.locator("main img").count(), 0);
    await shows(page, "Source", "A made-up valley");
    await measure(page);

    await drop(page, ["survey.csv", `x,y,z\n0,0,0\n${grid(637_000.123, 5_850_000.456, 0.371)}`]);
    await says(page, /^442 points/);
    await measure(page);
    await drop(
      page,
      ["left.csv", `x,y,z\n${grid(0, 0, 0.0002)}`],
      ["cut.csv", `x,y,z\n${grid(0.0001, 0, 0.0002)}1,2,`],
    );
    await says(page, /^882 points · cut.csv: rows without a position/);
    await measure(page);

    await drop(page, ["numbered.csv", "7,1.5,2.5,3.5\n2,1.6,2.6,3.6\n"]);
    await says(page, /^numbered.csv: [^`]+ Choose its columns/);
    await page.getByRole("button", { name: "Read it" }).click();
    await says(page, /^2 points/);
    await page.getByRole("link", { name: "Planets" }).click();
    await says(page, "Click a planet");
    await drop(page, ["cut.laz", "LASF\0\0"]);
    await shows(page, "Source", "numbered.csv");
  }));

test("on a phone, upright or sideways, nothing covers a scene, and each answers a finger", () =>
  open("", PHONE, async (page) => {
    const tap = async (across, down) => page.touchscreen.tap(...(await spot(page, across, down)));
    const session = await page.context().newCDPSession(page);
    const fingers = async (...steps) => {
      for (const [type, ...points] of steps) {
        await session.send("Input.dispatchTouchEvent", {
          type,
          touchPoints: points.map(([x, y], id) => ({ id, x, y })),
        });
      }
    };
    const go = async (name) => {
      await page.getByRole("link", { name }).tap();
      await page.getByRole("application", { name }).waitFor();
      for (const [width, height] of [
        [553, 375],
        [375, 553],
      ]) {
        await page.setViewportSize({ width, height });
        await frames(page, 1);
        const stage = await page.locator(".stage").boundingBox();
        assert.ok(stage.height >= 270 && stage.width >= 360 && stage.y + stage.height <= height, JSON.stringify(stage));
        assert.equal(await page.evaluate("document.documentElement.scrollWidth"), width);
        for (const plate of await page.locator(".bar, .stick, .keys, .hint:visible").all()) {
          const box = await plate.boundingBox();
          const overlap = (at, size) =>
            Math.min(box[at] + box[size], stage[at] + stage[size]) - Math.max(box[at], stage[at]);
          assert.ok(Math.min(overlap("x", "width"), overlap("y", "height")) < 1, `${name}: ${JSON.stringify(box)}`);
        }
      }
    };
    await go("Building");
    await tap(0.5, 0.5);
    await says(page, /^Picked [A-Z]/);

    await go("Laser");
    await tap(0.55, 0.5);
    await says(page, /Node \d+ selected/);

    await go("Planets");
    await tap(0.5, 0.47);
    await says(page, "an exact ray");

    await go("Arena");
    await says(page, "Target: ");
    const first = await status(page);
    // One thumb rests on the stick while the other presses.
    const boxes = [page.locator(".stick"), page.getByRole("button", { name: "Next" })].map((it) => it.boundingBox());
    const [stick, next] = (await Promise.all(boxes)).map((box) => [box.x + box.width / 2, box.y + box.height / 2]);
    await fingers(["touchStart", stick], ["touchStart", stick, next], ["touchEnd"]);
    await says(page, new RegExp(`^(?!${first}$)Target: `));

    await go("Stealth");
    await page.getByLabel("Senses within").fill("4");
    await page.getByLabel("Half angle").fill("180");
    await page.evaluate("scrollTo(0, 0)");
    const lift = await touch(page, stick, [stick[0], stick[1] - 40]);
    await shows(page, "Guard 4", /noticed|spotted/);
    await lift();

    await go("Scan");
    await says(page, /^60,000 points/);
    await page.getByLabel("Tool").selectOption("lasso");
    await page.evaluate("scrollTo(0, 0)");
    const [a, b, c, d] = await spots(page, [0.2, 0.4], [0.8, 0.4], [0.8, 0.7], [0.6, 0.6]);
    await (await touch(page, a, b, c))();
    await shows(page, "In the lasso", /\d/);
    const count = await cell(page, "In the lasso").textContent();
    await fingers(["touchStart", d], ["touchStart", d, c], ["touchMove", a, c], ["touchMove", b, c], ["touchEnd"]);
    assert.equal(await cell(page, "In the lasso").textContent(), count, "a pinch leaves the selection alone");
  }));
