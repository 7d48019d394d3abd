import { kit } from "../kits/model";
import { mount } from "../mount";

mount(kit);
