import { Chart } from "../figures/chart";
import { Chips } from "../figures/chips";
import { Diagnosed, Snippet } from "../figures/configs";
import { Links } from "../figures/links";
import { Table } from "../figures/table";
import { Exports } from "../lab/exports";
import { TextSource } from "../lab/text-source";
import { extend } from "../slots";
import { components as episode } from "./episode";

export const components = extend(episode, {
  figures: {
    chart: Chart,
    chips: Chips,
    links: Links,
    diagnosed: Diagnosed,
    snippet: Snippet,
    table: Table,
  },
  widgets: { exports: Exports, "text-source": TextSource },
});
