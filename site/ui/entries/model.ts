import { kit } from "../kits/model";
import { mount } from "../mount";

const page = mount(kit);
if (page.python) page.python.onRestart = () => page.askAgain();
