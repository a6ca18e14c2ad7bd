// Runs the module built from this folder. Fails if a pass is wrong, or a named backend is missing.

import { readFile } from "node:fs/promises";

const [path, ...required] = process.argv.slice(2);
if (required.length === 0) {
  console.error("usage: node check.mjs MODULE.wasm BACKEND...");
  process.exit(2);
}

const { exports } = (await WebAssembly.instantiate(await readFile(path))).instance;
const start = exports.swathe_report() >>> 0;
const bytes = new Uint8Array(exports.memory.buffer, start);
const report = new TextDecoder().decode(bytes.subarray(0, bytes.indexOf(0)));
const rows = report.trimEnd().split("\n").map((line) => line.split("\t"));

for (const backend of new Set([...required, ...rows.map(([name]) => name)])) {
  const checked = rows.filter(([name]) => name === backend);
  const wrong = checked.filter(([, , verdict]) => verdict !== "ok");
  for (const [, pass, verdict] of wrong) console.error(`${pass} on ${backend}: ${verdict}`);
  if (checked.length === 0) console.error(`the module lacks the ${backend} backend`);
  else console.log(`${backend}: ${checked.length - wrong.length} of ${checked.length} passes agree`);
  if (checked.length === 0 || wrong.length > 0) process.exitCode = 1;
}
