export { kit } from "./episode";
