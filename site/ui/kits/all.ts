import { extend } from "../slots";
import { kit as deeper } from "./deeper";
import { kit as model } from "./model";

export const kit = [model].reduce(extend, deeper);
