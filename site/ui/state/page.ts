// The page's one store: control -> state -> lesson -> view. It knows nothing of the DOM.

import type { Python } from "../python/client";
import type { Reply } from "../python/protocol";
import { Answer } from "./answer";
import { defaults, readLink, writeLink } from "./link";
import type { Control, Figure, Spec, State, View } from "./types";

/** A generated word that the visitor has opened. */
export interface Word {
  run: string;
  index: number;
  by: "hover" | "click" | "key";
}

export class Page {
  state: State;
  /** What was wrong with the last input, and the control that it came from. */
  problem?: { message: string; field?: string };
  ignored: string[] = [];
  word?: Word;
  /** While Python is away: the main slider's value that is really on screen. */
  standIn?: number;
  /** Whether Python has been given the visitor's own text. Requests on it wait until then. */
  hasOwnStory = false;
  onChange = () => {};

  private answers: Answer[];
  private detail: View = {};
  private lastGood: State;

  constructor(
    readonly spec: Spec,
    readonly python?: Python,
  ) {
    this.state = this.lastGood = defaults(spec.controls);
    this.answers = spec.parts.map((part) => new Answer(part));
    this.refresh();
  }

  get busy(): boolean {
    return this.answers.some(({ part, fresh }) => !fresh && !part.background);
  }

  /** What is wrong, apart from anything that a control shows beside itself. */
  get error(): string {
    return this.answers.find(({ error }) => error)?.error ?? "";
  }

  get live(): boolean {
    return this.python?.status === "live";
  }

  get fragment(): string {
    return writeLink(this.spec.controls, this.state);
  }

  control(name: string): Control {
    const control = this.spec.controls.find((each) => each.name === name);
    if (!control) throw new Error(`The lesson has no control called ${name}`);
    return control;
  }

  /** The pieces of a figure, one from each part that names it. */
  pieces(name: string): Figure[] {
    const views = [...this.answers.map((answer) => answer.view), this.detail];
    return views.map((view) => view[name]).filter((piece) => piece !== undefined);
  }

  figure<Shape = Figure>(name: string): Partial<Shape> {
    return Object.assign({}, ...this.pieces(name));
  }

  set(values: State) {
    this.state = { ...this.state, ...values };
    this.problem = this.word = undefined;
    this.detail = {};
    this.refresh();
  }

  open(fragment: string) {
    const { state, ignored } = readLink(this.spec.controls, fragment);
    for (const control of this.spec.controls) if (control.private) delete state[control.name];
    this.ignored = ignored;
    // A link that names a prepared moment and nothing else opens at that moment.
    const { moments = [] } = this.figure<{ moments: { set: State }[] }>("guide");
    if (/^present=1&moment=\d+$/.test(writeLink(this.spec.controls, state))) {
      state.moment = Math.min(Number(state.moment), moments.length);
      Object.assign(state, moments[state.moment - 1]?.set);
    }
    this.set(state);
  }

  complain(message: string, field?: string) {
    this.problem = { message, field };
    this.onChange();
  }

  /** Ask everything again, because something outside the state has changed. */
  askAgain(values: State = {}) {
    for (const answer of this.answers) answer.forget();
    this.set(values);
  }

  /** With a real model loaded, the build's answers would show recordings in place of live runs. */
  discardReadyAnswers() {
    for (const { part } of this.answers) part.answers = [];
  }

  /** A part that is worked out only on request. */
  fetch(part: string, take: (reply: Reply) => void) {
    this.ask(part, { state: this.state }, false, take);
  }

  /** Give up on the work in hand, and keep what it has drawn so far. */
  stop() {
    for (const answer of this.answers.filter(({ fresh }) => !fresh)) {
      this.python?.drop(answer.part.name);
      answer.abandon();
    }
    this.onChange();
  }

  inspect(word?: Word) {
    const same = word?.run === this.word?.run && word?.index === this.word?.index;
    this.word = word;
    if (!same) this.detail = {};
    if (word && !same) {
      const request = { state: this.state, word: [word.run, word.index] };
      this.ask("detail", request, false, ({ view }) => {
        const current = this.word?.run === word.run && this.word.index === word.index;
        if (view && current && request.state === this.state) this.detail = view;
      });
    }
    this.onChange();
  }

  private refresh() {
    this.standIn = undefined;
    for (const answer of this.answers) {
      const request = answer.want(this.state);
      if (request === "known") this.python?.drop(answer.part.name);
      else if (this.state.story === "own" && !this.hasOwnStory) answer.forget();
      else if (request !== "unchanged") this.request(answer, request);
      if (!answer.fresh && !this.live && this.spec.main) {
        this.standIn = answer.approximate(this.state, this.spec.main) ?? this.standIn;
      }
    }
    this.settle();
    this.onChange();
  }

  private request(answer: Answer, request: number) {
    const { name, background } = answer.part;
    this.ask(name, { state: answer.inputs(this.state) }, background, (reply) => {
      answer.receive(request, reply);
      const { error, field } = reply;
      if (error && field && answer.isLatest(request)) this.reject(error, field);
      this.settle();
    });
  }

  private ask(part: string, what: object, background: boolean, take: (reply: Reply) => void) {
    const request = { page: this.spec.page, part, ...what };
    this.python?.run(part, { task: "lesson", background, request }, (reply) => {
      take(reply);
      this.onChange();
    });
  }

  private settle() {
    if (!this.busy && !this.problem) this.lastGood = this.state;
  }

  /** Python refused a value. Put that control back, so that the others keep working. */
  private reject(message: string, field: string) {
    const value = this.state[field];
    const fallback = [this.lastGood[field], this.control(field).default].find(
      (each) => each !== value,
    );
    // Even the default can be wrong for another story. There, empty means "choose for me".
    const refusedBefore = this.problem?.field === field && this.control(field).kind === "text";
    const next = refusedBefore ? "" : (fallback ?? "");
    if (next !== value) this.set({ [field]: next });
    this.problem = { message, field };
  }
}
