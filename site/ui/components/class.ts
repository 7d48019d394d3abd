import { Results } from "../class/results";
import { Ticket } from "../class/ticket";
import { extend } from "../slots";
import { components as episode } from "./episode";

export const components = extend(episode, { figures: { results: Results, ticket: Ticket } });
