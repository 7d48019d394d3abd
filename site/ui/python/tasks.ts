// What each kind of job does.

import { addScript, DownloadError } from "./download";
import type { Job } from "./protocol";
import type { Runtime } from "./runtime";

/** The script of models/main.ts leaves this here. */
declare const loadModel: typeof import("../models/load").loadModel;

const NO_READER =
  "The reader of files could not be downloaded. With Save-Data on, it is kept only after its first use. Connect and try again, or paste the text.";

export async function* perform(python: Runtime, { task, request }: Job): AsyncGenerator<string> {
  await python.install(String(request.language));
  await python.install(task === "story" ? "texts" : String(request.page));
  if (task === "lesson") {
    yield* python.replies("playable.browser", "answer", JSON.stringify(request));
  } else if (task === "story") {
    const { bytes, lines, encoding, name, hash, isOld } = request;
    // Only a text with no encoding needs chardet, and only a zip the reader of .docx.
    const isZip = String.fromCharCode(...(bytes as Uint8Array).subarray(0, 4)) === "PK\x03\x04";
    const lacking = (!encoding || isZip) && (await python.install("files").catch(() => true));
    if (lacking) return yield JSON.stringify({ error: NO_READER });
    yield* python.replies(
      "playable.browser.texts",
      "train",
      bytes,
      lines,
      encoding,
      name,
      hash,
      isOld,
    );
  } else {
    const { url } = python.locate({ url: python.files.loader, size: 0 });
    await (OFFLINE ? addScript(url) : import(url)).catch(() => {
      throw new DownloadError("network");
    });
    yield* loadModel(python, request);
  }
}
