// What the page says about itself: Python's progress, faults, and the spoken summary.

import { useEffect, useState } from "preact/hooks";
import type { SlotProps } from "../slots";
import type { Page } from "../state/page";
import { Icon } from "./icon";

const SETTLE_MS = 700;

export function Status({ page: { python } }: SlotProps) {
  if (!python) return null;
  const { status, share } = python;
  const loading = share < 1 ? `Python ${Math.floor(share * 100)}%` : "Python starting";
  const text = { loading, live: "Python live", failed: "Python is off" }[status];
  return (
    <span class={`status ${status}`} style={{ "--share": share }}>
      {text}
    </span>
  );
}

function Waiting({ page }: { page: Page }) {
  const { python, standIn, busy } = page;
  const nearest =
    standIn === undefined ? "" : ` Meanwhile, this is the ready-made result at ${standIn}.`;
  const waiting = busy
    ? `That setting needs Python, and takes effect when it arrives.${nearest}`
    : "";
  if (python?.status !== "failed") {
    return python && !page.live && busy ? <p class="notice floating">{waiting}</p> : null;
  }
  return (
    <p class="notice floating" role="alert">
      <span>
        Python is not running: {python.cause}.{" "}
        {waiting || (page.spec.main && "The main slider still works.")}
      </span>
      <button type="button" onClick={() => python.start()}>
        Retry
      </button>
    </p>
  );
}

export function Notices({ page }: SlotProps) {
  const { problem, ignored } = page;
  const note = problem?.field && document.getElementById(`${problem.field}-note`);
  const besideItsControl = note && !note.closest("details:not([open])");
  const messages = [
    ignored.length > 0 && `Ignored part of this link: ${ignored.slice(0, 6).join("; ")}.`,
    !besideItsControl && problem?.message,
    page.error,
  ].filter(Boolean);
  const dismiss = () => {
    page.ignored = [];
    page.set({});
  };
  return (
    <>
      {messages.length > 0 && (
        <p class="notice" role="alert">
          <span>{messages.join(" ")}</span>
          {!page.error && (
            <button type="button" class="quiet" aria-label="Dismiss" onClick={dismiss}>
              <Icon name="close" />
            </button>
          )}
        </p>
      )}
      <Waiting page={page} />
    </>
  );
}

/** One spoken summary for each result, once the visitor has stopped changing it. */
export function Speech({ page }: SlotProps) {
  const { text = "" } = page.figure<{ text: string }>("caption");
  const [first] = useState(text);
  const [spoken, setSpoken] = useState("");
  useEffect(() => {
    const due = !page.busy && (spoken || text !== first);
    const timer = due ? setTimeout(() => setSpoken(text), SETTLE_MS) : undefined;
    return () => clearTimeout(timer);
  }, [text, page.busy]);
  return (
    <p class="unseen" role="status">
      {spoken}
    </p>
  );
}
