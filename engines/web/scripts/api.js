// Prints the built declarations that the package's entry points export, and those that they mention, without comments.

import { readFileSync } from "node:fs";
import { posix } from "node:path";

const ENTRIES = ["index.js", "three/index.js", "react/index.js", "files/index.js"];
const DECLARATION = /^(?:export )?(?:declare )?(?:abstract )?(?:class|interface|type|function|const) (\w+)/;
const files = new Map();

/** A file's `declared` texts by name, the files that `links` its other names to, and what it `exports`. */
function open(path) {
  if (files.has(path)) return files.get(path);
  const text = readFileSync(new URL(`../dist/${path.replace(/\.js$/, ".d.ts")}`, import.meta.url), "utf8");
  const file = { declared: new Map(), links: new Map(), exports: [] };
  files.set(path, file);
  for (const statement of text.replace(/^\s*\/\*.*?\*\/\n/gms, "").split(/^(?=\w)/m)) {
    const name = statement.match(DECLARATION)?.[1];
    if (name) file.declared.set(name, (file.declared.get(name) ?? "") + statement);
    const from = statement.match(/ from "(\..*)";$/m)?.[1];
    const other = from && posix.join(path, "..", from);
    const listed = statement.match(/\{(.*)\}/)?.[1].match(/\b(?!type\b)\w+/g) ?? [];
    const names = name ? [name] : other && statement.includes("*") ? open(other).exports : listed;
    if (other && !name) for (const each of names) file.links.set(each, other);
    if (statement.startsWith("export")) file.exports.push(...names);
  }
  return file;
}

const reached = new Map();

function reach(path, name) {
  const { declared, links } = open(path);
  if (links.has(name)) return reach(links.get(name), name);
  const key = `${name} ${path}`;
  if (!declared.has(name) || reached.has(key)) return;
  reached.set(key, declared.get(name).replace(/^(export )?(declare )?|^ *(#private|private .*);\n/gm, ""));
  for (const word of reached.get(key).match(/\b[A-Z]\w*|(?<=typeof )\w+/g) ?? []) reach(path, word);
}

for (const entry of ENTRIES) {
  for (const name of open(entry).exports.toSorted()) {
    console.log(`${posix.join("pickwise", entry, "..")} exports ${name}`);
    reach(entry, name);
  }
}
for (const key of [...reached.keys()].sort()) process.stdout.write(reached.get(key));
