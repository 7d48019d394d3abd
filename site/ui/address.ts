// Keeps the page equal to its address: whatever changes one of them, the other follows.

import { effect } from "@preact/signals";
import type { Page } from "./state/page";
import { changedToy } from "./toys";

const PAUSE_MS = 120; // browsers refuse a page that rewrites its address too often

/** False if the browser refuses, as Safari does after many writes. */
export function writeHistory(how: "pushState" | "replaceState", state: unknown, url?: string) {
  try {
    history[how](state, "", url);
    return true;
  } catch {
    return false;
  }
}

const heading = (hash = location.hash) => document.getElementById(hash.slice(1));

/** A link to a heading opens there, and a link with state opens at its toy. */
function showTarget(page: Page) {
  (heading() ?? changedToy(page))?.scrollIntoView({ block: heading() ? "start" : "nearest" });
}

/** Keeps to that target while the page settles, and gives up once the visitor acts. */
export function aim(page: Page, signal: AbortSignal) {
  const observer = new ResizeObserver(() => showTarget(page));
  const stop = () => observer.disconnect();
  for (const type of ["pointerdown", "keydown", "wheel", "input"])
    addEventListener(type, stop, { signal, capture: true });
  signal.addEventListener("abort", stop);
  observer.observe(document.body);
  setTimeout(stop, 10_000);
  showTarget(page);
}

/** A link to a place on this page only goes there. The address is the state's. */
function jump(event: MouseEvent) {
  const link = (event.target as Element).closest("a");
  const target = link?.pathname === location.pathname && heading(link.hash);
  if (!target || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  target.tabIndex = -1;
  target.focus({ preventScroll: true });
  target.scrollIntoView();
}

export function followAddress(page: Page, signal: AbortSignal) {
  const { pathname } = location;
  let written = "";
  let resting = false;
  // After Back, the address is another page's a moment before the document is.
  const isGone = () => signal.aborted || location.pathname !== pathname;
  const read = () => {
    // A section that has moved to another page leaves a link in its place.
    const moved = heading()?.getAttribute("href");
    if (moved) location.replace(moved);
    page.open(heading() ? "" : location.hash);
    written = page.fragment;
  };
  const write = () => {
    const { fragment } = page;
    if (written === fragment || resting || isGone()) return;
    const url = fragment ? `#${fragment}` : location.href.split("#")[0];
    if (writeHistory("replaceState", history.state, url)) written = fragment;
    resting = true;
    setTimeout(wake, PAUSE_MS);
  };
  const wake = () => {
    resting = false;
    write();
  };
  // Unlike hashchange, this also comes when Back has passed through another page on its way here.
  const onMove = () => {
    if (isGone()) return;
    resting = true;
    read();
    resting = false;
    showTarget(page);
  };
  read();
  addEventListener("popstate", onMove, { signal });
  addEventListener("click", wake, { signal, capture: true }); // Back returns to the state as it was left
  document.addEventListener("click", jump, { signal });
  signal.addEventListener("abort", effect(write));
}
