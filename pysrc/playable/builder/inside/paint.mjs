// Paints the HTML on standard input with Takumi, and prints each picture as base64 PNG.

import { readFileSync } from "node:fs";
import { createRequire } from "node:module";

const require = createRequire(`${process.argv[2]}/`);
const { fromHtml } = require("@takumi-rs/helpers/html");
const { Renderer } = require("@takumi-rs/wasm/node");
const { cards, fonts, width, height } = JSON.parse(readFileSync(0, "utf8"));

const renderer = new Renderer();
for (const [name, file] of fonts) {
  await renderer.registerFont({ name, data: readFileSync(require.resolve(file)) });
}
for (const html of cards) {
  const { node, css } = fromHtml(html);
  console.log(Buffer.from(await renderer.render(node, { css, width, height })).toString("base64"));
}
