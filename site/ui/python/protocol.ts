// What the page and the Python host say to each other.

import type { View } from "../state/types";

export interface File {
  url: string;
  size: number;
}

export interface Files {
  host: string;
  wasm: File;
  core: File;
  /** The extra Python that a page needs, by the page's name. */
  packs: Record<string, File>;
  /** The models that the site itself carries: each one's files, by name. */
  models: Record<string, Record<string, File>>;
}

export interface Job {
  task: "lesson" | "model" | "story";
  /** Gives way to every job that is not in the background. */
  background?: boolean;
  request: Record<string, unknown>;
}

export interface Reply {
  view?: View;
  error?: string;
  field?: string;
  progress?: number;
  done?: boolean;
}

/** A lane holds one job at a time: a new job drops the one before it. */
export type ToHost =
  | { type: "start"; files: Files; base: string; retry: boolean }
  | { type: "run"; lane: string; id: number; job: Job }
  | { type: "drop"; lane: string };

export type FromHost =
  | { type: "loading"; share: number }
  | { type: "live" }
  | { type: "failed"; cause: string }
  | { type: "reply"; id: number; json: string; done: boolean };

export type Listener = (message: FromHost) => void;

export interface Transport {
  send(message: ToHost): void;
  close(): void;
}
