// The shapes that Python sends. Their sources are in pysrc/playable/lessons/kit.

import type { Files } from "../python/protocol";

export type Value = number | string | boolean;
export type State = Record<string, Value>;
export type Figure = { kind?: string; [field: string]: unknown };
export type View = Record<string, Figure>;
export type Tone = "after" | "before" | "forced" | "repeat" | "plain" | "second";

export interface Control {
  name: string;
  label: string;
  kind: "slider" | "number" | "choice" | "menu" | "switch" | "text" | "lines";
  default: Value;
  low: number;
  high: number;
  step: number;
  options: Record<string, string>;
  hint: string;
  when: string[];
  private: boolean;
}

export interface Part {
  name: string;
  needs: string[];
  background: boolean;
  /** What the build worked out ahead, for these values of the controls that it needs. */
  answers: { inputs: Value[]; view: View }[];
}

/** Everything that the build writes into a page. */
export interface Spec {
  page: string;
  controls: Control[];
  parts: Part[];
  main: string | null;
  files: Files;
}
