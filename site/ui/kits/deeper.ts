import { History } from "../figures/history";
import { NumberLine } from "../figures/numberline";
import { Stages } from "../figures/stages";
import { Table } from "../figures/table";
import { Tree } from "../figures/tree";
import { extend } from "../slots";
import { kit as episode } from "./episode";

export const kit = extend(episode, {
  figures: { history: History, numberline: NumberLine, stages: Stages, table: Table, tree: Tree },
});
