// What each kind of job does.

import { addScript, DownloadError } from "./download";
import type { Job } from "./protocol";
import type { Runtime } from "./runtime";

/** The script of models/main.ts leaves this here. */
declare const loadModel: typeof import("../models/load").loadModel;

export async function* perform(python: Runtime, { task, request }: Job): AsyncGenerator<string> {
  await python.install(task === "story" ? "texts" : String(request.page));
  if (task === "lesson") {
    yield* python.replies("playable.browser", "answer", JSON.stringify(request));
  } else if (task === "story") {
    const { bytes, lines, encoding, name, hash, isOld } = request;
    // Pasted text comes with its encoding, so only a file needs chardet and the reader of .docx.
    const lacking = !encoding && (await python.install("files").catch(() => true));
    const error = "The reader of files could not be downloaded. Try again, or paste the text.";
    if (lacking) return yield JSON.stringify({ error });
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
      throw new DownloadError("the loader of models did not arrive");
    });
    yield* loadModel(python, request);
  }
}
