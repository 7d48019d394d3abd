// Downloaded weights, kept on the device under their hash.

import { createStore } from "idb-keyval";

export const weightStore = () => createStore("playable-models-v1", "files");

/** Storage may be full or forbidden. Then the model is simply downloaded again next time. */
export async function quietly<T>(work: () => Promise<T>): Promise<T | undefined> {
  try {
    return await work();
  } catch {
    return undefined;
  }
}
