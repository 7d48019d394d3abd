// The visitor's bets and solved challenges, by page.

import { recall, remember } from "../state/storage";

type Done = { guess?: string; settled?: boolean; solved?: boolean };
type Progress = Record<string, Done | undefined>;

/** Version 1 stored each guess by its label. */
const IDS: Record<string, string> = {
  "No loop": "none",
  "The same loop": "same",
  "A new loop": "new",
  "At once": "now",
  "After some laps": "later",
  Never: "never",
  "It falls": "falls",
  Nothing: "stays",
  "It rises": "rises",
  "“keeper”": "keeper",
  "“lamp”": "lamp",
  "“the”": "the",
  List: "list",
  Code: "code",
  JSON: "json",
};

export function progress(): Progress {
  const old = Object.entries(recall<Progress>("v1.progress", {}));
  const migrated = old.map(([page, done]) => [page, { ...done, guess: IDS[done?.guess ?? ""] }]);
  return { ...Object.fromEntries(migrated), ...recall<Progress>("v2.progress", {}) };
}

export function record(page: string, news: Done) {
  const before = progress();
  remember("v2.progress", { ...before, [page]: { ...before[page], ...news } });
}

export function resetProgress() {
  remember("v1.progress", undefined);
  remember("v2.progress", undefined);
}
