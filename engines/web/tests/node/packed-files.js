// Every shared file through the package as npm ships it, against the command line.

import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { emptyProject, near, onShared, path, SHARED } from "../kit.js";

const READABLE = /\.(la[sz]|ply|pcd|e57|csv|xyz|txt|pts|gltf|glb|drc|obj|stl)$/i;

async function readersIn(root) {
  writeFileSync(join(root, "main.mjs"), 'export * from "pickwise/files";');
  return await import(pathToFileURL(join(root, "main.mjs")));
}

function buildCommandLine() {
  const words = ["build", "-q", "--locked", "-p", "pickwise-cli", "--message-format=json"];
  const lines = execFileSync("cargo", words, { cwd: path("../.."), encoding: "utf8", maxBuffer: 1 << 26 }).trim();
  return lines
    .split("\n")
    .map(JSON.parse)
    .findLast((message) => message.executable).executable;
}

function area({ vertices, indices }) {
  let sum = 0;
  for (let i = 0; i < indices.length; i += 3) {
    const edge = (corner) => [0, 1, 2].map((k) => vertices[3 * indices[i + corner] + k] - vertices[3 * indices[i] + k]);
    const [[a, b, c], [d, e, f]] = [edge(1), edge(2)];
    sum += Math.hypot(b * f - c * e, c * d - a * f, a * e - b * d) / 2;
  }
  return sum;
}

/** The package has an option where the command line has a flag. */
const inOptions = (text) => text.replace(/--columns ([\d,]+)/g, 'columns: "$1"').replaceAll("--columns", "columns");

async function compare(readFile, program, file) {
  const [name, bytes] = [basename(file), readFileSync(file)];
  const native = spawnSync(program, ["info", name, "--json"], { cwd: dirname(file), encoding: "utf8" });
  const reading = readFile(bytes, { name });
  if (native.status !== 0) {
    return assert.rejects(
      reading,
      ({ code, message }) => code === "unreadable" && inOptions(native.stderr).includes(message),
    );
  }
  if (name.endsWith(".gltf") && JSON.parse(bytes).buffers.some(({ uri }) => !uri.startsWith("data:"))) {
    return assert.rejects(reading, { code: "unreadable", message: /the geometry is in a second file/ });
  }
  const [content, expected] = [await reading, JSON.parse(native.stdout)];
  for (const key of ["points", "skipped", "min", "max"]) assert.deepEqual(content[key], expected[key], key);
  assert.deepEqual([content.format], expected.formats);
  assert.deepEqual(
    content.warnings.map((warning) => `${name}: ${warning}`),
    expected.warnings.map(inOptions),
  );
  assert.equal(content.indices.length, 3 * expected.triangles);
  near(area(content), expected.area ?? 0, 1e-9 * expected.area);
  let finite = 0;
  for (let i = 0, all = content.positions; i < all.length; i += 3)
    finite += Number.isFinite(all[i] + all[i + 1] + all[i + 2]);
  assert.equal(finite, expected.points);
}

test("the packed package reads every shared file as the command line does", onShared, async (context) => {
  const root = emptyProject((remove) => context.after(remove));
  const [{ readFile }, program] = [await readersIn(root), buildCommandLine()];
  const all = readdirSync(join(SHARED, "data"), { recursive: true });
  const files = all.filter((file) => READABLE.test(file) && !file.includes("licenses")).sort();
  assert.ok(files.some((file) => file.endsWith(".ply")) && files.some((file) => file.endsWith(".glb")));
  for (const file of files) await context.test(file, () => compare(readFile, program, join(SHARED, "data", file)));
});
