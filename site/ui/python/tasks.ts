// What each kind of job does.

import type { Job } from "./protocol";
import type { Runtime } from "./runtime";

export async function* perform(python: Runtime, { request }: Job): AsyncGenerator<string> {
  await python.install(String(request.page));
  yield* python.replies("playable.browser", "answer", JSON.stringify(request));
}
