// Writes the card sprite and the bundle into the Python package, where they are committed.
// With --check it writes nothing, and fails if what is committed is out of date.
// With --watch it builds again whenever a file under src/ changes.

import { readFileSync, writeFileSync } from "node:fs";
import { basename } from "node:path";
import process from "node:process";
import { buildSync, context } from "esbuild";
import { sprite } from "./art/sprite.js";

/** @type {(path: string, text: string) => void} */
function deliver(path, text) {
  if (!process.argv.includes("--check")) writeFileSync(path, text);
  else if (readFileSync(path, "utf8") !== text) {
    throw new Error(`${basename(path)} is out of date. Run "make bundle" and commit the result.`);
  }
}

deliver("../gin_widget/display/cards.svg", sprite());

/** @satisfies {import("esbuild").BuildOptions} */
const options = {
  entryPoints: {
    table: "src/table/main.ts",
    lessons: "src/lessons/main.ts",
    page: "src/page/main.ts",
    pad: "src/pad/main.ts",
  },
  outdir: "../gin_widget/widgets/static",
  bundle: true,
  minify: true,
  format: "esm",
  target: "es2022",
  charset: "utf8",
  loader: { ".svg": "text" },
};

if (process.argv.includes("--watch")) {
  await (await context({ ...options, logLevel: "info" })).watch();
} else {
  const { outputFiles } = buildSync({ ...options, write: false });
  for (const { path, text } of outputFiles) deliver(path, text);
}
