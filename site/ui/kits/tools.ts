import { Chips } from "../figures/chips";
import { Findings, Snippet } from "../figures/configs";
import { Table } from "../figures/table";
import { Exports } from "../lab/exports";
import { TextSource } from "../lab/text-source";
import { extend } from "../slots";
import { kit as episode } from "./episode";

export const kit = extend(episode, {
  figures: { chips: Chips, findings: Findings, snippet: Snippet, table: Table },
  widgets: { exports: Exports, "text-source": TextSource },
});
