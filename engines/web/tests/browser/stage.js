// Builds and serves the playground, and reads what its page shows.

import { after } from "node:test";
import { build } from "vite";
import { path } from "../kit.js";
import { launch, serve, visit } from "./chromium.js";

await build({ root: path("playground"), logLevel: "error" });
const [site, browser] = [await serve(path("playground/dist")), await launch()];
after(() => browser.close());

export const DESK = { viewport: { width: 860, height: 460 } };
export const PHONE = { viewport: { width: 375, height: 553 }, hasTouch: true, isMobile: true };

export const open = (scene, device, use) => visit(browser, `${site}/?points=60000#${scene}`, device, use);
export const says = (page, hasText) => page.getByRole("status").filter({ hasText }).waitFor();
export const cell = (page, row) => page.locator(`tr:has(> th:text-is("${row}")) td`).first();
export const shows = (page, row, hasText) => cell(page, row).filter({ hasText }).waitFor();
export const timed = (page) =>
  page
    .locator(".timing")
    .filter({ hasText: /\d [µm]s/ })
    .waitFor();
export const frames = (page, count) =>
  page.evaluate(async (count) => {
    for (let frame = 0; frame < count; frame++) await new Promise(requestAnimationFrame);
  }, count);

/** The pixel at shares of the stage's width and height. */
export async function spot(page, across, down) {
  const { x, y, width, height } = await page.locator(".stage").boundingBox();
  return [x + across * width, y + down * height];
}

export const spots = (page, ...shares) => Promise.all(shares.map((at) => spot(page, ...at)));

/** Drops files on the page. Each is a name, and text or bytes. */
export async function drop(page, ...files) {
  const encoded = files.map(([name, content]) => [name, Buffer.from(content).toString("base64")]);
  const dataTransfer = await page.evaluateHandle((files) => {
    const transfer = new DataTransfer();
    for (const [name, text] of files)
      transfer.items.add(new File([Uint8Array.from(atob(text), (c) => c.charCodeAt(0))], name));
    return transfer;
  }, encoded);
  await page.dispatchEvent("body", "drop", { dataTransfer });
}
