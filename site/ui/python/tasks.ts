// What each kind of job does.

import type { Job } from "./protocol";
import type { Runtime } from "./runtime";

export async function* perform(python: Runtime, { task, request }: Job): AsyncGenerator<string> {
  await python.install(String(request.page));
  if (task === "model") yield* (await import("../models/load")).loadModel(python, request);
  else yield* python.replies("playable.browser", "answer", JSON.stringify(request));
}
