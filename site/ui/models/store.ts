// Downloaded weights, kept on the device under their hash.

import { createStore } from "idb-keyval";

export const weightStore = () => createStore("playable-models-v1", "files");
