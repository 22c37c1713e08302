// Runs once before the tests, to fetch the sample scenes.

import type { ProvidedContext } from "vitest";
import type { TestProject } from "vitest/node";
import { jsonFromPython } from "../python.js";

export default function setUp(project: TestProject): void {
  const samples = jsonFromPython("-m", "tests.widgets.sample_scenes");
  project.provide("samples", samples as ProvidedContext["samples"]);
}
