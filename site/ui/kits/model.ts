import { Chips } from "../figures/chips";
import { ModelShelf, StopButton } from "../models/shelf";
import { extend } from "../slots";
import { kit as episode } from "./episode";

export const kit = extend(episode, {
  figures: { chips: Chips },
  widgets: { "model-shelf": ModelShelf, stop: StopButton },
});
