// node compile.mjs PYODIDE FOLDER: runs in_pyodide.py on the folder, with the interpreter that the site will have.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";

const [pyodideFolder, folder] = process.argv.slice(2);
const { loadPyodide } = await import(pathToFileURL(join(pyodideFolder, "pyodide.mjs")).href);
const env = {
  // The same bytes each time, so that an update need not download them again.
  PYTHONHASHSEED: "0",
  // A traceback then names lines but not columns, and the code is smaller.
  PYTHONNODEBUGRANGES: "1",
};
const pyodide = await loadPyodide({ indexURL: pyodideFolder, env });
pyodide.mountNodeFS("/site", folder);
pyodide.runPython(readFileSync(new URL("in_pyodide.py", import.meta.url), "utf8"));
