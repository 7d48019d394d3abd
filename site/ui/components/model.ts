import { Chips } from "../figures/chips";
import { ModelPanel } from "../models/panel";
import { RunButton, RunProgress } from "../models/running";
import { extend } from "../slots";
import { components as episode } from "./episode";

export const components = extend(episode, {
  figures: { chips: Chips },
  widgets: {
    "model-panel": ModelPanel,
    run: RunButton,
    "progress-of-run": RunProgress,
  },
});
