// What the page says about itself: Python's progress, faults, and the spoken summary.

import { useEffect, useLayoutEffect, useState } from "preact/hooks";
import { updateIsReady } from "../offline/register";
import type { Python } from "../python/client";
import type { SlotProps } from "../slots";
import { placeBeside } from "../toys";
import { Icon } from "./icon";

const SETTLE_MS = 700;

/** A quiet mark: a ring that fills as Python arrives. */
export function Status({ page: { python } }: SlotProps) {
  if (!python) return null;
  const [status, share] = [python.status.value, python.delivery.share.value];
  const loading = `Python is loading: ${Math.floor(share * 100)}%`;
  const text = { loading, live: "Python is live", failed: "Python is off" }[status];
  return (
    <span
      class={`status ${status}`}
      role="img"
      aria-label={text}
      title={text}
      style={{ "--share": share }}
    />
  );
}

/** On a slow link, or to save data: how long Python will take, and the choice. */
function Choice({ python, pending }: { python: Python; pending: string }) {
  const { delivery } = python;
  const minutes = Math.round((delivery.wait.value ?? 0) / 60);
  const time = minutes > 1 ? `about ${minutes} minutes` : "a minute or so";
  const left = `${((delivery.size * (1 - delivery.share.value)) / 1e6).toFixed(1)} MB`;
  const paused = delivery.isPaused.value;
  return (
    <p class={pending ? "notice" : "notice harmless"}>
      <span>
        {paused
          ? `Python is not loaded. It needs ${left}, which takes ${time} here.`
          : `Python is on its way: ${left} to go, which takes ${time} here.`}{" "}
        {pending || "The five episodes play without it."}
      </span>
      <button type="button" onClick={() => (paused ? python.start() : delivery.pause())}>
        {paused ? "Load Python" : "Not now"}
      </button>
    </p>
  );
}

/** It stands in the flow of the page, so that it covers nothing. */
export function Waiting({ page }: SlotProps) {
  const { python, busy } = page;
  const standIn = page.standIn.value;
  const waiting = !busy
    ? ""
    : standIn === undefined
      ? "That needs Python, and takes effect when it arrives. What is faded is from other settings."
      : `That needs Python, and takes effect when it arrives. The faded result is the one at ${standIn}.`;
  useLayoutEffect(
    () => placeBeside(Boolean(waiting) && !page.live),
    [page.state, waiting, page.live],
  );
  if (python?.status.value === "loading" && python.delivery.wait.value)
    return <Choice python={python} pending={waiting} />;
  if (python?.status.value !== "failed") {
    return python && !page.live && busy ? <p class="notice">{waiting}</p> : null;
  }
  return (
    <p class={busy ? "notice" : "notice harmless"} role="alert">
      <span>
        Python is not running: {python.cause}.{" "}
        {waiting || (page.spec.main && "The main slider still works.")}
        {page.spec.sandboxed && "With Save-Data on, this page is kept only after its first use."}
      </span>
      <button type="button" onClick={() => python.start()}>
        Retry
      </button>
    </p>
  );
}

export function Notices({ page }: SlotProps) {
  const [problem, ignored] = [page.problem.value, page.ignored.value];
  const besideItsControl = problem?.field && document.getElementById(`${problem.field}-note`);
  const messages = [
    ignored.length > 0 && `Ignored part of this link: ${ignored.slice(0, 6).join("; ")}.`,
    !besideItsControl && problem?.message,
    page.error && !document.querySelector(".own-errors") && page.error,
  ].filter(Boolean);
  const dismiss = () => {
    page.ignored.value = [];
    page.set({});
  };
  if (!messages.length) return null;
  return (
    <p class="notice" role="alert">
      <span>{messages.join(" ")}</span>
      {!page.error && (
        <button type="button" class="quiet" aria-label="Dismiss" onClick={dismiss}>
          <Icon name="close" />
        </button>
      )}
    </p>
  );
}

export function Update() {
  if (!updateIsReady.value) return null;
  return (
    <p class="notice" role="status">
      <span>A newer version of this site is ready.</span>
      <button type="button" onClick={() => location.reload()}>
        Reload
      </button>
    </p>
  );
}

/** One spoken summary for each result, once the visitor has stopped changing it. */
export function Speech({ page }: SlotProps) {
  const text = page.figure("caption", "caption")?.text ?? "";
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
