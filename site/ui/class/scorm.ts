// What a course platform opens. It holds one SCORM 1.2 attempt, while the pages come and go in a frame.

import type { Course } from "../state/storage";

type Call = "Initialize" | "Finish" | "Commit" | "GetValue" | "SetValue";
type Api = Record<`LMS${Call}`, (...values: string[]) => string>;

const PAGE = /^(\w+\/)?[\w-]+\.html(#.*)?$/;
const LONGEST_LOCATION = 255;

/** The platform leaves it in one of the windows around this one, or around its opener. */
function findApi(from: Window | null): Api | undefined {
  try {
    if (from)
      return (
        (from as { API?: Api }).API ?? findApi(from.parent === from ? from.opener : from.parent)
      );
  } catch {
    // That window is another site's.
  }
}

function begin(api: Api, frame: HTMLIFrameElement): string {
  const get = (name: string) => String(api.LMSGetValue(`cmi.${name}`));
  // Committed at once: a browser may cut short whatever is sent while its tab closes.
  const put = (values: Record<string, string>) =>
    Object.entries(values)
      .map(([name, value]) => api.LMSSetValue(`cmi.${name}`, value))
      .concat(api.LMSCommit(""))
      .every((result) => String(result) === "true");
  const kept = new URLSearchParams(get("suspend_data"));
  const change = (key: string, value?: string) => {
    value ? kept.set(key, value) : kept.delete(key);
    put({ suspend_data: kept.toString() });
  };
  const course: Course = {
    pupil: get("core.student_id"),
    answers: { getItem: (key) => kept.get(key), setItem: change, removeItem: change },
    report: (score, isComplete) =>
      put({
        "core.score.min": "0",
        "core.score.max": "100",
        "core.score.raw": String(score),
        "core.lesson_status": isComplete ? "completed" : "incomplete",
      }),
  };
  Object.assign(window, { playableCourse: course });
  const isNew = get("core.lesson_status") === "not attempted";
  put({ "core.exit": "suspend", ...(isNew && { "core.lesson_status": "incomplete" }) });
  frame.onload = () => {
    const page = frame.contentDocument?.URL.slice(new URL(".", location.href).href.length) ?? "";
    put({
      "core.lesson_location": page.length > LONGEST_LOCATION ? page.replace(/#.*/, "") : page,
    });
  };
  addEventListener("pagehide", () => api.LMSFinish(""), { once: true });
  return get("core.lesson_location");
}

const [api, frame] = [findApi(window), document.querySelector("iframe") as HTMLIFrameElement];
api?.LMSInitialize("");
const last = api ? begin(api, frame) : "";
frame.src = PAGE.test(last) ? last : "index.html";
