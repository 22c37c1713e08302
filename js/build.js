// Writes the wire's types from Python's, and then the card sprite and the bundles. All are committed.
// With --check it writes nothing, and fails if what is committed is out of date.
// With --watch it builds again whenever a file under src/ changes.

import { createHash } from "node:crypto";
import { readFileSync, writeFileSync } from "node:fs";
import { basename } from "node:path";
import process from "node:process";
import { buildSync, context, transformSync } from "esbuild";
import { compile } from "json-schema-to-typescript";
import { format } from "prettier";
import { sprite } from "./art/sprite.js";
import { jsonFromPython } from "./python.js";

/** @type {(path: string, text: string) => void} */
function deliver(path, text) {
  if (!process.argv.includes("--check")) writeFileSync(path, text);
  else if (readFileSync(path, "utf8") !== text) {
    throw new Error(`${basename(path)} is out of date. Run "make bundle" and commit the result.`);
  }
}

const schema = /** @type {import("json-schema-to-typescript").JSONSchema} */ (
  jsonFromPython("js/wire_schema.py")
);
const types = await compile(schema, "Wire", { bannerComment: "", format: false });
// The comments that it writes only repeat the types. The real ones are in Python.
const source = `// Written by "make bundle" from gin_widget/live/commands and gin_widget/live/scenes.

${types.replaceAll(/\/\*\*.*?\*\/\n/gs, "")}`;
const style = /** @type {const} */ ({ printWidth: 100, objectWrap: "collapse" });
deliver("src/protocol.ts", await format(source, { parser: "typescript", ...style }));
deliver("../gin_widget/display/cards.svg", sprite());
deliver("../gin_widget/widgets/static/guest.html", readFileSync("src/guest/guest.html", "utf8"));

/** @satisfies {import("esbuild").BuildOptions} */
const options = {
  entryPoints: {
    table: "src/table/main.ts",
    lessons: "src/lessons/main.ts",
    pad: "src/pad/main.ts",
    guest: "src/guest/main.ts",
    room: "src/room/main.ts",
    link: "src/linked/link-widget.ts",
  },
  outdir: "../gin_widget/widgets/static",
  bundle: true,
  minify: true,
  format: "esm",
  target: "es2022",
  charset: "utf8",
  loader: { ".svg": "text" },
};

// A shared page has the sprite in its HTML, where it is needed when scripts are off.
/** @satisfies {import("esbuild").BuildOptions} */
const forPage = {
  ...options,
  entryPoints: { page: "src/page/main.ts" },
  loader: { ".svg": "empty" },
};

/** Browsers keep a Lab extension's script for a year, so its address changes when it does. */
function deliverOpener() {
  const folder = "../gin_widget/cli/jupyter/labextensions/gin-widget-opener";
  const script = transformSync(readFileSync("src/opener.ts", "utf8"), {
    loader: "ts",
    format: "iife",
    target: "es2022",
  }).code;
  const load = `static/opener.js?v=${createHash("sha256").update(script).digest("hex").slice(0, 8)}`;
  const jupyterlab = { extension: true, _build: { load, extension: "./extension" } };
  const description = { name: "gin-widget-opener", version: "1.0.0", jupyterlab };
  deliver(`${folder}/static/opener.js`, script);
  deliver(`${folder}/package.json`, `${JSON.stringify(description, null, 2)}\n`);
}

if (process.argv.includes("--watch")) {
  for (const one of [options, forPage]) await (await context({ ...one, logLevel: "info" })).watch();
} else {
  const outputFiles = [options, forPage].flatMap(
    (one) => buildSync({ ...one, write: false }).outputFiles,
  );
  for (const { path, text } of outputFiles) deliver(path, text);
  deliverOpener();
}
