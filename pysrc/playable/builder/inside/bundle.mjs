// Runs esbuild on a list of option sets from standard input, and prints what each one wrote.

import { readFileSync, symlinkSync } from "node:fs";
import { createRequire } from "node:module";

const builds = JSON.parse(readFileSync(0, "utf8"));
const modules = process.argv[2];
symlinkSync(modules, `${builds[0].absWorkingDir}/node_modules`, "junction");
const esbuild = createRequire(`${modules}/`)("esbuild");
const results = await Promise.all(builds.map((options) => esbuild.build(options)));
console.log(JSON.stringify(Object.assign({}, ...results.map(({ metafile }) => metafile.outputs))));
