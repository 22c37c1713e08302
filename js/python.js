// Runs the checkout's own Python, for the build and the tests.

import { execFileSync } from "node:child_process";
import { resolve } from "node:path";
import process from "node:process";

const root = resolve("..");
const python = resolve(root, ".venv", process.platform === "win32" ? "Scripts" : "bin", "python");

/** @type {(...args: string[]) => unknown} */
export const jsonFromPython = (...args) =>
  JSON.parse(execFileSync(python, args, { cwd: root, encoding: "utf8" }));
