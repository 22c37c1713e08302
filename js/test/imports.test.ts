import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";

/** Imports of types count too. */
function importsOf(file: string): string[] {
  return [...readFileSync(file, "utf8").matchAll(/from "(\.[^"]*)"/g)].flatMap(([, name = ""]) => {
    const path = join(dirname(file), name);
    return [`${path}.ts`, join(path, "index.ts")].filter((one) => existsSync(one));
  });
}

test("no module imports itself, however far round", () => {
  const files = readdirSync("src", { recursive: true, encoding: "utf8" })
    .filter((name) => name.endsWith(".ts"))
    .map((name) => join("src", name));
  const circled = files.filter((file) => {
    const reached = new Set(importsOf(file));
    for (const other of reached) for (const next of importsOf(other)) reached.add(next);
    return reached.has(file);
  });
  expect(importsOf(join("src", "table", "main.ts"))).toContain(join("src", "protocol.ts"));
  expect(circled).toEqual([]);
});
