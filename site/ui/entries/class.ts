import { components } from "../components/class";
import { start } from "../mount";

start(components);

export { components };
