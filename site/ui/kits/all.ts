import { extend } from "../slots";
import { kit as deeper } from "./deeper";
import { kit as model } from "./model";
import { kit as tools } from "./tools";

export const kit = [model, tools].reduce(extend, deeper);
