export { kit } from "./deeper";
