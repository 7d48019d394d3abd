import { signal } from "@preact/signals";
import type { Reply } from "../python/protocol";
import type { Part, State, View } from "./types";

/** One part of a lesson: the view that it shows now, and whether that view is up to date. */
export class Answer {
  readonly view = signal<View>({});
  readonly fresh = signal(false);
  /** Why Python could not answer, when no one control is to blame. The last good view stays. */
  readonly error = signal("");
  /** The view is from an earlier state. */
  readonly stale = signal(false);
  readonly stopped = signal(false);
  /** Python lacks something that the state names. */
  readonly waits = signal(false);
  private wanted = "";
  private asked = 0;
  private shown = 0;
  private source = "";

  /** `sources` are the controls that say which text the model has read. */
  constructor(
    readonly part: Part,
    private sources: string[],
  ) {}

  private sourceOf(inputs: unknown[]): string {
    return JSON.stringify(inputs.filter((_, i) => this.sources.includes(this.part.needs[i] ?? "")));
  }

  inputs(state: State): State {
    return Object.fromEntries(this.part.needs.map((name) => [name, state[name] ?? ""]));
  }

  /** Note a new state. Returns the request's number if Python has to answer it. */
  want(state: State): number | "unchanged" | "known" {
    const key = JSON.stringify(Object.values(this.inputs(state)));
    if (key === this.wanted) return "unchanged";
    this.wanted = key;
    this.asked += 1;
    this.error.value = "";
    this.waits.value = false;
    const source = this.sourceOf(JSON.parse(key));
    if (source !== this.source) {
      // One text's figures never stand in for another's, and nor do its late replies.
      [this.source, this.view.value, this.shown] = [source, {}, this.asked];
    }
    const known = this.part.answers.find(({ inputs }) => JSON.stringify(inputs) === key);
    this.fresh.value = Boolean(known);
    this.stale.value = !known;
    this.stopped.value = false;
    if (!known) return this.asked;
    this.view.value = known.view;
    this.shown = this.asked;
    return "known";
  }

  /** What it waited for is there now, so the same state is worth asking about again. */
  stopWaiting() {
    if (this.waits.peek()) this.wanted = "";
  }

  abandon() {
    this.stopped.value = true;
    this.wanted = "";
    this.fresh.value = true;
  }

  /** Show the closest ready answer. If only the main slider differs, say where that stands. */
  approximate(state: State, main: string): number | undefined {
    const { needs } = this.part;
    const answers = this.part.answers.filter(({ inputs }) => this.sourceOf(inputs) === this.source);
    const axis = needs.indexOf(main);
    if (axis < 0) return;
    // A difference in any other control counts for more than the whole length of the slider.
    const gap = (input: unknown, i: number) =>
      i === axis
        ? Math.abs(Number(input) - Number(state[main]))
        : input === state[needs[i] ?? ""]
          ? 0
          : 1000;
    const distance = (inputs: unknown[]) => inputs.map(gap).reduce((sum, each) => sum + each);
    const [nearest] = answers.sort((a, b) => distance(a.inputs) - distance(b.inputs));
    if (nearest) this.view.value = nearest.view;
    return nearest && distance(nearest.inputs) < 1000 ? Number(nearest.inputs[axis]) : undefined;
  }

  isLatest(request: number): boolean {
    return request === this.asked;
  }

  /** An older reply is still drawn during a drag, but never over a newer one. */
  receive(request: number, { view, done, error, field, waits }: Reply) {
    if (request < this.shown) return;
    if (view) {
      this.view.value = request === this.shown ? { ...this.view.value, ...view } : view;
      this.shown = request;
      this.stale.value = !this.isLatest(request);
    }
    if (error && !field && this.isLatest(request)) this.error.value = error;
    if (waits && this.isLatest(request)) this.waits.value = true;
    if (!done || !this.isLatest(request) || this.waits.value) return;
    this.fresh.value = true;
  }
}
