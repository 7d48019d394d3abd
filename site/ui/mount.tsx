// Ties the store to the document: fills the slots, and keeps the link and the status in step.

import { render } from "preact";
import { keepForOffline } from "./offline/register";
import { Python } from "./python/client";
import { type Kit, Slot } from "./slots";
import { Page } from "./state/page";

const LINK_PAUSE_MS = 120; // browsers refuse a page that rewrites its address too often

function followLink(page: Page) {
  let written = "";
  let resting = false;
  const read = () => {
    const fragment = location.hash.slice(1);
    // A link to a heading is not a state.
    if (!document.getElementById(fragment)) page.open(fragment);
    written = page.fragment;
  };
  const write = () => {
    if (resting || written === page.fragment) return;
    written = page.fragment;
    history.replaceState(null, "", written ? `#${written}` : location.href.split("#")[0]);
    resting = true;
    setTimeout(() => {
      resting = false;
      write();
    }, LINK_PAUSE_MS);
  };
  read();
  addEventListener("hashchange", () => {
    resting = true;
    read();
    resting = false;
  });
  return write;
}

function filler(element: HTMLElement, page: Page, kit: Kit) {
  const { slot = "", name = "" } = element.dataset;
  let drawn: unknown[] = [];
  element.replaceChildren();
  return () => {
    if ("result" in element.dataset) element.setAttribute("aria-busy", String(page.busy));
    if (slot === "figure") {
      // Figures are large, and most stay as they are from one change to the next.
      const { kind } = page.figure(name);
      const inputs = [
        ...page.pieces(name),
        kind === "passage" && page.word,
        kind === "presets" && page.state,
      ];
      if (inputs.length === drawn.length && inputs.every((each, i) => each === drawn[i])) return;
      drawn = inputs;
    }
    render(<Slot kit={kit} slot={slot} page={page} name={name} />, element);
  };
}

export function mount(kit: Kit): Page {
  const spec = JSON.parse(document.getElementById("spec")?.textContent ?? "");
  const python = new Python(spec.files);
  const page = new Page(spec, python);
  python.onRestart = () => {
    page.hasOwnStory = false;
    page.askAgain();
  };
  python.start();
  const writeLink = followLink(page);
  const slots = document.querySelectorAll<HTMLElement>("[data-slot]");
  const fillers = [...slots].map((element) => filler(element, page, kit));
  page.onChange = python.onChange = () => {
    for (const fill of fillers) fill();
    document.documentElement.dataset.engine = python.status;
    const { present, embed } = page.state;
    document.documentElement.dataset.mode = present ? "present" : embed ? "embed" : "page";
    writeLink();
    if (page.live && !OFFLINE) keepForOffline();
  };
  page.onChange();
  return page;
}
