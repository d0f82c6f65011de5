import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { readFile } from "pickwise/files";
import { near, onShared, SHARED } from "../kit.js";

test("points, colours, named columns and triangles come out as the file has them", async () => {
  const cloud = await readFile(new Blob(["v 0 0 -5 1 0 0\nv 2 1 -9 0 0 1\n"]), { name: "scan.obj" });
  assert.deepEqual([cloud.format, cloud.points, cloud.max], ["OBJ", 2, [2, 1, -5]]);
  assert.deepEqual([...cloud.positions, ...cloud.colours], [0, 0, -5, 2, 1, -9, 255, 0, 0, 0, 0, 255]);

  const table = await readFile(new File(["a,b,c\n1,2,3\n4,5,6\n"], "table.csv"), { columns: "c,b,a" });
  assert.deepEqual([[...table.positions], table.colours], [[3, 2, 1, 6, 5, 4], undefined]);

  const mesh = await readFile(new TextEncoder().encode("v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n"), { name: "a.obj" });
  assert.deepEqual(
    [...mesh.indices].map((i) => [...mesh.vertices.subarray(3 * i, 3 * i + 3)]),
    [
      [0, 0, 0],
      [1, 0, 0],
      [0, 1, 0],
    ],
  );
});

test("a file that is cut short is refused by name, with the reason", async () => {
  await assert.rejects(readFile(new File(["LASF\0\0"], "cut.las")), {
    code: "unreadable",
    message: /cut\.las.*\w+ \w+/,
  });
});

test("a trap in the readers is reported as our fault, and not as the file's", async () => {
  // A module with a memory, and a function `read` that traps.
  const name = (text) => [text.length, ...new TextEncoder().encode(text)];
  const sections = [
    [1, [1, 0x60, 0, 0]],
    [3, [1, 0]],
    [5, [1, 0, 0]],
    [7, [2, ...name("memory"), 2, 0, ...name("read"), 0, 0]],
    [10, [1, 3, 0, 0x00, 0x0b]],
  ].flatMap(([id, bytes]) => [id, bytes.length, ...bytes]);
  const wasm = Uint8Array.from([0, 0x61, 0x73, 0x6d, 1, 0, 0, 0, ...sections]);
  // A second copy of the script, since each keeps the first module that it is given.
  const broken = await import(`${import.meta.resolve("pickwise/files")}?broken`);
  await assert.rejects(broken.readFile(new File(["1 2 3\n"], "good.xyz"), { wasm }), {
    code: "fault",
    message: /^pickwise's reader failed while reading good\.xyz: .*unreachable/,
  });
});

test("a real LAZ file has the count and bounds that another reader found", onShared, async () => {
  const name = "lone_star.laz";
  const expected = JSON.parse(readFileSync(`${SHARED}/data/clouds/expected.json`, "utf8"))[name];
  const shares = [];
  const content = await readFile(readFileSync(`${SHARED}/data/clouds/${name}`), {
    name,
    progress: (share) => shares.push(share),
  });
  assert.deepEqual([content.points, content.positions.length], [expected.points, 3 * expected.records]);
  near([...content.min, ...content.max], [...expected.min, ...expected.max], 1e-3);
  assert.ok(shares.some((share) => share > 0 && share < 1));
});

test("an ambiguous table is refused with the option that settles it", async () => {
  const file = new File(["7,1.5,2.5,3.5\n2,1.6,2.6,3.6\n"], "survey.csv");
  await assert.rejects(readFile(file), { code: "unreadable", message: /name x, y and z with `columns: "2,3,4"`/ });
  assert.deepEqual((await readFile(file, { columns: "2,3,4" })).min, [1.5, 2.5, 3.5]);
  await assert.rejects(readFile("survey.csv"), { code: "invalid", message: /fetch it first/ });
});
