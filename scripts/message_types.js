// Writes replay/messages.d.ts from the Python types. With --check, it only says whether the file is current.

import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { compile } from "json-schema-to-typescript";

const TARGET = "replay/messages.d.ts";
const PYTHON = process.platform === "win32" ? ".venv\\Scripts\\python.exe" : ".venv/bin/python";
const OPTIONS = {
  bannerComment: "// Generated from the Python types by `npm run types`.",
  additionalProperties: false,
  unreachableDefinitions: true,
  style: { printWidth: 120 },
};

/** The generator knows a tuple only by its older keyword, and makes one of any list with a least length. */
function inOlderDraft(_, value) {
  if (value?.type !== "array") return value;
  const { prefixItems, minItems, maxItems, ...list } = value;
  return prefixItems ? { ...list, items: prefixItems, minItems, maxItems } : list;
}

const printed = execFileSync(PYTHON, ["-m", "scripts.message_schema"], { encoding: "utf8" });
const schema = { type: "object", ...JSON.parse(printed, inOlderDraft) };
const compiled = await compile(schema, "Root", OPTIONS);
// The root only holds the definitions, and these comments say nothing that the types do not.
const types = compiled
  .replace("export interface Root {}\n", "")
  .replace(/( \*\n)? \* This interface was referenced by .*\n \* via the `definition` .*\n/g, "")
  .replace(/^ *\* (@minItems|@maxItems) .*\n/gm, "")
  .replace(/^ *\/\*\*\n *\*\/\n/gm, "");

if (!process.argv.includes("--check")) {
  writeFileSync(TARGET, types);
} else if (readFileSync(TARGET, "utf8").replaceAll("\r\n", "\n") !== types) {
  console.error(`${TARGET} is out of date. Run \`npm run types\`.`);
  process.exitCode = 1;
}
