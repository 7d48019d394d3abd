// Runs a Python script in stock Pyodide, with a work folder and numpy mounted.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";

const [script, pyodideFolder, work, numpy] = process.argv.slice(2);
const { loadPyodide } = await import(pathToFileURL(join(pyodideFolder, "pyodide.mjs")));
// A fixed hash seed keeps the compiled files the same from one build to the next.
const pyodide = await loadPyodide({ env: { PYTHONHASHSEED: "0" } });
pyodide.mountNodeFS("/scratch", work);
pyodide.mountNodeFS("/numpy", numpy);
try {
  pyodide.runPython(readFileSync(script, "utf8"));
} catch (error) {
  console.error(error.message);
  process.exit(1);
}
