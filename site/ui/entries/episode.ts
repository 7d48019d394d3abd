import { kit } from "../kits/episode";
import { mount } from "../mount";

mount(kit);
