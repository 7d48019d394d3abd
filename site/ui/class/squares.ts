// Fetched on demand. It imports nothing of the page's, so that the page's script stays in one piece.

import { encode } from "uqr";

/** A QR code's width, and its dark squares as a path. */
export function squares(link: string) {
  const { size, data } = encode(link, { border: 4 });
  const each = data.flatMap((row, y) => row.map((dark, x) => (dark ? `M${x} ${y}h1v1h-1z` : "")));
  return { size, path: each.join("") };
}
