// What each kind of job does.

import type { Job } from "./protocol";
import type { Runtime } from "./runtime";

export async function* perform(python: Runtime, { task, request }: Job): AsyncGenerator<string> {
  // The reader of files is in the lab's pack, even when an episode plays the visitor's text.
  await python.install(task === "story" ? "lab" : String(request.page));
  if (task === "lesson") {
    yield* python.replies("playable.browser", "answer", JSON.stringify(request));
  } else if (task === "story") {
    const { bytes, lines, encoding } = request;
    yield* python.replies("playable.lessons.kit.own_text", "train", bytes, lines, encoding);
  } else {
    yield* (await import("../models/load")).loadModel(python, request);
  }
}
