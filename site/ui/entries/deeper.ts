import { kit } from "../kits/deeper";
import { mount } from "../mount";

mount(kit);
