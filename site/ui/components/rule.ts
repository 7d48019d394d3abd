import { Editor } from "../rule/editor";
import { Report, Scorecard, Story, Task } from "../rule/results";
import { extend } from "../slots";
import { components as episode } from "./episode";

export const components = extend(episode, {
  figures: { scorecard: Scorecard, task: Task },
  widgets: { editor: Editor, "rule-story": Story, report: Report },
});
