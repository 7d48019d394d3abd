import { kit } from "../kits/tools";
import { mount } from "../mount";

mount(kit);
