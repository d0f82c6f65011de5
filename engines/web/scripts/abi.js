// Writes src/wasm/abi.ts from pickwise.h: the functions' types, and the sizes, offsets, readers and writers of structs.
// Only what the source names is written, so that nothing unused is downloaded.

import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { readHeader } from "./header.js";

const at = (path) => new URL(path, import.meta.url);
const { enums, structs, functions } = readHeader(
  readFileSync(at("../../../crates/pickwise-c/include/pickwise.h"), "utf8"),
);

/** For each scalar: its accessor in values.ts, and its type. */
const SCALARS = {
  double: ["f64", "number"],
  uint64_t: ["u64", "number"],
  uint32_t: ["u32", "number"],
  int32_t: ["i32", "number"],
  size_t: ["u32", "number"],
  pointer: ["u32", "number"],
  PwBool: ["bool", "boolean"],
};

/** The fields of each interface in src/types, with those that it inherits. They are what errors tell users of. */
const interfaces = new Map();
for (const file of readdirSync(at("../src/types"))) {
  const source = readFileSync(at(`../src/types/${file}`), "utf8");
  for (const [, name, base, body] of source.matchAll(/interface (\w+)(?: extends (\w+))? \{\n(.*?)^\}/gms)) {
    const own = [...body.matchAll(/^ {2}(\w+)\??:/gm)].map(([, field]) => field);
    interfaces.set(name, {
      fields: [...own, ...(interfaces.get(base)?.fields ?? [])],
      kind: body.match(/^ {2}kind: "(\w+)";/m)?.[1],
    });
  }
}

const wanted = new Set();
/** Writes an item before the one that asks for it. */
function use(item) {
  emit(item);
  return item;
}
const short = (type) => type.slice("Pw".length);

/** How many numbers a vector, a matrix or the like has, which is 0 for any other type. */
function numbersIn(type) {
  const struct = structs.get(type);
  return struct?.fields.every((field) => field.type === "double") ? struct.size / 8 : 0;
}

/** The fields that hold values, each with the flag that says whether it is given, if it has one. */
function valuesOf({ fields }) {
  const flagOf = ({ name }) => fields.find((flag) => flag.name === `has${name[0].toUpperCase()}${name.slice(1)}`);
  const values = fields.filter(({ name, length }) => length === 1 && !/^(structSize$|has[A-Z])/.test(name));
  return values.map((field) => ({ ...field, flag: flagOf(field) }));
}

function reader(name, struct) {
  const lines = valuesOf(struct).map(({ name, type, offset, flag }) => {
    const place = `at + ${offset}`;
    let value;
    if (SCALARS[type]) value = `get.${SCALARS[type][0]}(${place})`;
    else if (enums.has(type)) value = `get.choice(${place}, ${use(`namesOf${short(type)}`)})`;
    else if (numbersIn(type)) value = `get.vec${numbersIn(type)}(${place})`;
    else value = `${use(`read${short(type)}`)}(${place})`;
    return `  ${name}: ${flag ? `get.bool(at + ${flag.offset}) ? ${value} : null` : value},`;
  });
  return `export const read${name} = (at: number) => ({\n${lines.join("\n")}\n});`;
}

function writer(name, struct) {
  const [types, rows] = [[], []];
  for (const { name, type, offset, flag } of valuesOf(struct)) {
    let [written, put, detail] = [];
    if (SCALARS[type]) [written, put] = [SCALARS[type][1], `put.${SCALARS[type][0]}`];
    else if (enums.has(type)) {
      detail = use(`namesOf${short(type)}`);
      [written, put] = [`(typeof ${detail})[number]`, "put.choice"];
    } else if (numbersIn(type)) [written, put, detail] = ["Numbers", "put.numbers", numbersIn(type)];
    else [written, put] = [`${short(type)}Fields`, use(`write${short(type)}`)];
    types.push(`  ${name}?: ${written} | null;`);
    const row = [put, offset, ...(flag ? [detail ?? 0, flag.offset] : detail ? [detail] : [])];
    rows.push(`  ${name}: [${row.join(", ")}],`);
  }
  return [
    `export interface ${name}Fields {`,
    ...types,
    "}",
    `export const write${name} = writer<${name}Fields>("${name}", {`,
    ...rows,
    interfaces.has(name) ? `}, ${use(`keysOf${name}`)});` : "});",
  ].join("\n");
}

const EMITTERS = {
  namesOf: (name) => {
    const names = enums.get(`Pw${name}`).map((value) => (value === "none" ? null : value));
    return `export const namesOf${name} = ${JSON.stringify(names)} as const;`;
  },
  keysOf: (name) => `export const keysOf${name} = ${JSON.stringify(interfaces.get(name).fields)};`,
  kindsOf: (name) => {
    const kinds = [...interfaces.values()].filter(({ kind }) => enums.get(`Pw${name}Kind`).includes(kind));
    const fields = Object.fromEntries(kinds.map(({ kind, fields }) => [kind, fields]));
    return `export const kindsOf${name} = ${JSON.stringify(fields)};`;
  },
  sizeOf: (name, struct) => `export const sizeOf${name} = ${struct.size};`,
  offsetsOf: (name, { fields }) =>
    `export const offsetsOf${name} = { ${fields.map(({ name, offset }) => `${name}: ${offset}`).join(", ")} } as const;`,
  read: reader,
  write: writer,
};

for (const file of readdirSync(at("../src"), { recursive: true })) {
  if (!file.endsWith(".ts") || file.endsWith("abi.ts")) continue;
  const source = readFileSync(at(`../src/${file}`), "utf8");
  for (const [, name] of source.matchAll(/\babi\.((?:namesOf|keysOf|kindsOf|sizeOf|offsetsOf|read|write)\w+)/g))
    wanted.add(name);
}

const signatures = functions.map(({ name, parameters }) => {
  const list = parameters.map(({ name, type }) => `${name}: ${type === "uint64_t" ? "bigint" : "number"}`);
  return `  ${name}(${list.join(", ")}): number;`;
});
const output = [
  "// Generated from pickwise.h by scripts/abi.js.",
  'import { get, type Numbers, put, writer } from "./values.js";',
  `export interface Functions {\n${signatures.join("\n")}\n}`,
];
const written = new Set();
function emit(item) {
  if (written.has(item)) return;
  written.add(item);
  const kind = Object.keys(EMITTERS).find((prefix) => item.startsWith(prefix));
  const name = item.slice(kind.length);
  if (kind !== "keysOf" && !structs.has(`Pw${name}`) && !enums.has(`Pw${name}`))
    throw new Error(`pickwise.h has no Pw${name}, for ${item}`);
  output.push(EMITTERS[kind](name, structs.get(`Pw${name}`)));
}
for (const item of wanted) emit(item);
writeFileSync(at("../src/wasm/abi.ts"), `${output.join("\n\n")}\n`);
