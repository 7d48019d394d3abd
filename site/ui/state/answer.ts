import type { Reply } from "../python/protocol";
import type { Part, State, View } from "./types";

/** One part of a lesson: the view that it shows now, and whether that view is up to date. */
export class Answer {
  view: View = {};
  fresh = false;
  /** Why Python could not answer, when no one control is to blame. The last good view stays. */
  error = "";
  private wanted = "";
  private asked = 0;
  private shown = 0;

  constructor(readonly part: Part) {}

  inputs(state: State): State {
    return Object.fromEntries(this.part.needs.map((name) => [name, state[name] ?? ""]));
  }

  /** Note a new state. Returns the request's number if Python has to answer it. */
  want(state: State): number | "unchanged" | "known" {
    const key = JSON.stringify(Object.values(this.inputs(state)));
    if (key === this.wanted) return "unchanged";
    this.wanted = key;
    this.asked += 1;
    this.error = "";
    const known = this.part.answers.find(({ inputs }) => JSON.stringify(inputs) === key);
    this.fresh = Boolean(known);
    if (!known) return this.asked;
    this.view = known.view;
    this.shown = this.asked;
    return "known";
  }

  forget() {
    this.wanted = "";
  }

  abandon() {
    this.fresh = true;
  }

  /** Show the ready answer that is closest along the main slider, and say which that is. */
  approximate(state: State, main: string): number | undefined {
    const { needs, answers } = this.part;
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
    const [nearest] = [...answers].sort((a, b) => distance(a.inputs) - distance(b.inputs));
    if (nearest) this.view = nearest.view;
    return nearest && Number(nearest.inputs[axis]);
  }

  isLatest(request: number): boolean {
    return request === this.asked;
  }

  /** An older reply is still drawn during a drag, but never over a newer one. */
  receive(request: number, { view, done, error, field }: Reply) {
    if (request < this.shown) return;
    if (view) {
      this.view = request === this.shown ? { ...this.view, ...view } : view;
      this.shown = request;
    }
    if (error && !field && this.isLatest(request)) this.error = error;
    if (done && this.isLatest(request)) this.fresh = true;
  }
}
