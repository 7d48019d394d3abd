import { Results } from "../class/results";
import { Ticket } from "../class/ticket";
import { extend } from "../slots";
import { Terms } from "../widgets/terms";
import { components as episode } from "./episode";

export const components = extend(episode, {
  figures: { results: Results, ticket: Ticket },
  widgets: { terms: Terms },
});
