import { extend } from "../slots";
import { components as inClass } from "./class";
import { components as deeper } from "./deeper";
import { components as rule } from "./rule";
import { components as tools } from "./tools";
import { components as why } from "./why";

export const components = [inClass, why, rule, tools].reduce(extend, deeper);
