import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync, mkdtempSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

/** A path from the package's folder. */
export const path = (relative) => fileURLToPath(new URL(`../${relative}`, import.meta.url));

export const SHARED = path("../../../shared");

/** Options for a test on shared data, which CI must have. */
export const onShared = { skip: !existsSync(SHARED) && !process.env.CI && `there is no ${SHARED}` };

/** The folder of a new project that has only the packed package. `after` is given the function that removes it. */
export function emptyProject(after) {
  const root = mkdtempSync(join(tmpdir(), "pickwise-"));
  after(() => rmSync(root, { recursive: true }));
  const npm = (...words) => execFileSync("npm", words, { cwd: root, encoding: "utf8" }).trim();
  writeFileSync(join(root, "package.json"), '{ "type": "module" }');
  npm("install", "--offline", "--no-audit", "--no-fund", `./${npm("pack", "--silent", path(""))}`);
  return root;
}

/** Lends a project some of the packages that are installed here. */
export function link(root, ...names) {
  for (const name of names) symlinkSync(path(`node_modules/${name}`), join(root, "node_modules", name));
}

export function near(actual, expected, tolerance = 1e-6) {
  const [got, wanted] = [actual, expected].map((value) => (typeof value === "number" ? [value] : [...value]));
  const close = got.length === wanted.length && got.every((value, i) => Math.abs(value - wanted[i]) <= tolerance);
  assert.ok(close, `${got} is not ${wanted}`);
}

export function seeded(seed) {
  let state = seed;
  return () => {
    state = (state * 48271) % 2147483647;
    return state / 2147483647;
  };
}

export const AHEAD = { from: [0, 0, 0], dir: [0, 0, -1] };

/** At the origin, looking along −z. A world unit at a depth of 10 is 50 pixels. */
export const CAMERA = { fov: 90, viewport: [0, 0, 2000, 1000] };
