import assert from "node:assert/strict";
import { cpSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { build } from "vite";
import { emptyProject, link, near, path } from "../kit.js";
import { launch, serve, visit } from "./chromium.js";

const root = emptyProject(after);
cpSync(path("tests/browser/react"), root, { recursive: true });
link(root, "three", "react", "react-dom", "@react-three");
// React's strict mode mounts twice only in a development build.
await build({ root, logLevel: "error", define: { "process.env.NODE_ENV": '"development"' }, build: { minify: false } });
const [site, browser] = [await serve(join(root, "dist")), await launch()];
after(() => browser.close());

for (const [name, query] of [
  ["on its own canvas", ""],
  ["with an event source", "?outer"],
]) {
  test(`${name}, handlers forgive a mouse and a finger, and are otherwise as they were`, () =>
    visit(browser, `${site}/${query}`, { viewport: { width: 400, height: 200 }, hasTouch: true }, async (page) => {
      const heard = () => page.evaluate("heard.splice(0)");
      const click = (...pixel) => page.mouse.click(...pixel).then(heard);
      await page.waitForFunction("globalThis.heard?.includes('ready')");
      await heard();

      // Each dot has a radius of one pixel.
      assert.deepEqual(await click(58, 100), ["over", "bubbles", "group"]);
      near(await page.evaluate("[...last.point]"), [-15, 0, -10], 0.11);
      assert.ok(await page.evaluate("last.face.a >= 0 && last.uv.isVector2 && last.object !== last.eventObject"));
      assert.deepEqual(await click(50, 100), ["bubbles", "group"], "a hit after a near miss is the same hover");
      assert.deepEqual(await click(183, 100), ["out", "stops"]);
      assert.deepEqual(await click(223, 100), ["passes", "wall"]);
      assert.deepEqual(await click(200, 130), ["wall"]);
      assert.deepEqual(await click(355, 100), ["missed"], "a wall with no handlers hides it from a near miss");
      assert.deepEqual(await click(120, 30), ["hit box"]);
      assert.deepEqual([await click(290, 190), await click(240, 190)], [["half"], ["missed"]]);

      await page.touchscreen.tap(186, 102);
      await page.waitForFunction("heard.length > 0");
      assert.deepEqual(await heard(), ["stops"]);

      await page.evaluate("setForgiving(false); new Promise((resume) => setTimeout(resume, 200))");
      assert.deepEqual(await click(58, 100), ["missed"]);
    }));
}
