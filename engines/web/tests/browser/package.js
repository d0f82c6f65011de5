import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { cpSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { promisify } from "node:util";
import * as vite8 from "vite";
import * as vite7 from "vite-7";
import webpack from "webpack";
import { emptyProject, link, path } from "../kit.js";
import { drag, launch, serve, visit } from "./chromium.js";

const root = emptyProject(after);
const run = (program, ...words) => execFileSync(program, words, { cwd: root, encoding: "utf8" }).trim();
const write = (name, text) => writeFileSync(join(root, name), text);

const browser = await launch();
after(() => browser.close());

test("the tarball, alone in an empty project, has types and runs in Node", () => {
  write(
    "main.ts",
    `import { buildCloud, type Hit, Scene } from "pickwise";
     const cloud = await buildCloud([9, 0, 0, 0, 0, -5]);
     const scene = new Scene();
     scene.insertCloud(1, cloud);
     const hit: Hit | null = scene.pick({ from: [0, 0, 0], dir: [0, 0, -1] });
     // @ts-expect-error: there is no such rule
     () => scene.pick({ from: [0, 0, 0], dir: [0, 0, -1] }, { kind: "cone" });
     console.log(hit?.index);`,
  );
  run(path("node_modules/.bin/tsc"), "--strict", "--module", "nodenext", "--target", "es2022", "main.ts");
  assert.equal(run(process.execPath, "main.js"), "1");
});

async function works(page) {
  assert.deepEqual(await page.evaluate(async () => (await started).bounds), { min: [0, 0, 0], max: [1, 2, 3] });
}

test("in a page", async (context) => {
  cpSync(path("tests/browser/pages"), root, { recursive: true });
  link(root, "three");
  const settings = { root, logLevel: "error" };

  await context.test("with no bundler, from another origin, the canvas is read rightly for every device", async () => {
    const [site, cdn] = [await serve(root), `${await serve(root)}/node_modules`];
    const imports = {
      pickwise: `${cdn}/pickwise/dist/index.js`,
      "pickwise/three": `${cdn}/pickwise/dist/three/index.js`,
      "pickwise/files": `${cdn}/pickwise/dist/files/index.js`,
      three: `${cdn}/three/build/three.module.js`,
      "three/addons/": `${cdn}/three/examples/jsm/`,
    };
    const map = `<head><script type="importmap">${JSON.stringify({ imports })}</script>`;
    write("plain.html", readFileSync(join(root, "index.html"), "utf8").replace("<head>", map));
    write("worker.js", `import { init, Scene } from "${imports.pickwise}"; await init(); postMessage(new Scene().up);`);

    const dense = { viewport: { width: 700, height: 400 }, deviceScaleFactor: 2, hasTouch: true };
    await visit(browser, `${site}/plain.html`, dense, async (page) => {
      await works(page);
      const fromWorker = () =>
        new Promise((resolve) =>
          new Worker("worker.js", { type: "module" }).addEventListener("message", ({ data }) => resolve(data)),
        );
      assert.deepEqual(await page.evaluate(fromWorker), [0, 1, 0]);

      await page.evaluate(async () => {
        Object.assign(globalThis, await started);
        scrollTo(0, 300);
      });
      await page.mouse.click(403, 230);
      await page.mouse.click(407, 190);
      await page.mouse.click(400, 254);
      await page.touchscreen.tap(400, 254);
      const session = await page.context().newCDPSession(page);
      for (const type of ["mousePressed", "mouseReleased"]) {
        await session.send("Input.dispatchMouseEvent", {
          type,
          x: 440,
          y: 210,
          button: "left",
          clickCount: 1,
          pointerType: "pen",
        });
      }
      await drag(page, [400, 210], [400, 220], [400, 230]);
      assert.deepEqual(await page.evaluate("clicks"), ["mouse middle", "mouse right", "touch middle", "pen right"]);
      assert.ok((await page.evaluate("camera.position.y")) > 1, "the drag has orbited the camera");

      await page.waitForFunction("picker.hover?.object.name === 'middle'");
      await page.evaluate("scrollTo(0, 340)");
      await page.waitForFunction("picker.hover === null");

      // A second button spoils a click. Controls that capture the pointer for an outer element do not.
      await page.evaluate("clicks.length = 0");
      await page.mouse.move(400, 170);
      for (const step of ["down", "up"]) {
        for (const button of ["left", "middle"]) await page.mouse[step]({ button });
      }
      assert.deepEqual(await page.evaluate("clicks"), []);
      await page.evaluate("document.body.onpointerdown = (event) => document.body.setPointerCapture(event.pointerId)");
      await page.mouse.click(400, 170);
      assert.deepEqual(await page.evaluate("clicks"), ["mouse middle"]);

      // Under a lock of the body, a click anywhere is at the crosshair.
      await page.evaluate(
        "document.body.onpointerdown = null; controls.dispose(); document.body.onclick = () => document.body.requestPointerLock()",
      );
      await page.mouse.click(20, 20);
      await page.waitForFunction("document.pointerLockElement && picker.hover");
      await page.mouse.down();
      await page.mouse.up();
      assert.deepEqual(await page.evaluate("clicks"), ["mouse middle", "mouse middle"]);
    });
  });

  for (const [name, { build, createServer }] of Object.entries({ "Vite 7": vite7, "Vite 8": vite8 })) {
    await context.test(`built by ${name}`, async () => {
      await build(settings);
      await visit(browser, await serve(join(root, "dist")), {}, works);
    });

    await context.test(`served by ${name}`, async () => {
      const server = await (await createServer({ ...settings, server: { host: "127.0.0.1", watch: null } })).listen();
      await visit(browser, server.resolvedUrls.local[0], {}, works).finally(() => server.close());
    });
  }

  await context.test("built by webpack, which is told nothing of this machine", async () => {
    const folder = join(root, "packed");
    // Minifying three.js takes long, and could only take paths out.
    const config = {
      mode: "production",
      context: root,
      entry: "./page.js",
      output: { path: folder },
      optimization: { minimize: false },
    };
    const stats = await promisify(webpack)({ ...config, performance: false, resolve: { symlinks: false } });
    assert.ok(!stats.hasErrors() && !stats.hasWarnings(), stats.toString("errors-warnings"));
    for (const file of readdirSync(folder)) assert.ok(!readFileSync(join(folder, file), "latin1").includes(root), file);
    const page = readFileSync(join(root, "index.html"), "utf8").replace(
      'type="module" src="./page.js"',
      'defer src="main.js"',
    );
    write("packed/index.html", page);
    await visit(browser, await serve(folder), {}, works);
  });
});
