// An episode's guide as Python sends it, and the visitor's progress through the episodes.

import type { Page } from "../state/page";
import { recall, remember } from "../state/storage";
import type { State } from "../state/types";

export interface Guide {
  guess: {
    question: string;
    options: [label: string, right: boolean][];
    why: string;
    proof: State;
  };
  challenge: string;
  moments: { say: string; set: State }[];
}

type Progress = Record<string, { guess?: string; solved?: boolean } | undefined>;

/** Held here too, for browsers that refuse to store it. */
let held: Progress = {};

export const progress = (): Progress => recall("progress", held);

export function record(page: Page, news: Progress[string]) {
  const name = page.spec.page;
  held = { ...progress(), [name]: { ...progress()[name], ...news } };
  if (!remember("progress", held)) remember("progress", undefined);
  page.onChange();
}

export function resetProgress(page: Page) {
  held = {};
  remember("progress", undefined);
  page.onChange();
}
