// Predict, play, check. Python knows the right guess and judges the challenge.

import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { Chart } from "../figures/chart";
import type { SlotProps } from "../slots";
import type { State } from "../state/types";
import { Icon } from "../widgets/icon";
import { progress, record } from "./progress";

const showToy = () => document.querySelector(".play")?.scrollIntoView();

export function Guess({ page }: SlotProps) {
  const guess = page.figure("quiz", "quiz")?.guess;
  if (!guess) return null;
  const chosen = progress()[page.spec.page]?.guess;
  const prove = () => {
    page.reset(guess.proof);
    showToy();
  };
  const right = guess.options[guess.right];
  return (
    <details class="guess">
      <summary>
        <b>Guess first</b> {guess.question}
      </summary>
      <div class="presets">
        {Object.entries(guess.options).map(([id, label]) => (
          <button
            type="button"
            key={id}
            aria-pressed={id === chosen}
            onClick={() => record(page.spec.page, { guess: id })}
          >
            {label}
          </button>
        ))}
      </div>
      <p role="status">
        {chosen && (
          <>
            <strong>
              {chosen === guess.right ? "Yes." : `Not quite. The answer is: ${right}.`}
            </strong>{" "}
            {guess.why}{" "}
            <button type="button" onClick={prove}>
              Show me
            </button>
          </>
        )}
      </p>
    </details>
  );
}

export function Challenge({ page }: SlotProps) {
  const { challenge, start: begin = {} } = page.figure("quiz", "quiz") ?? {};
  const [docked, setDocked] = useState(false);
  const [said, setSaid] = useState<{ about: State; text: string; laps?: number }>();
  const box = useRef<HTMLElement>(null);
  // It moves above the toy, so that both are in sight and nothing is covered.
  useLayoutEffect(() => {
    box.current?.parentElement?.classList.toggle("docked", docked);
    if (docked) showToy();
  }, [docked]);
  useLayoutEffect(() => void (said && box.current?.scrollIntoView({ block: "nearest" })), [said]);
  if (!challenge) return null;
  const current = said?.about === page.state ? said : undefined;
  const start = () => {
    setDocked(true);
    page.set(begin);
    document.querySelector<HTMLElement>(".main [type=range]")?.focus({ preventScroll: true });
  };
  const check = () => {
    const about = page.state;
    setSaid({
      about,
      text: page.live ? "Checking…" : "The judge needs Python, and answers when it arrives.",
    });
    page.fetch("judge", ({ view, error }) => {
      const { solved, feedback, laps } = view?.verdict?.kind === "verdict" ? view.verdict : {};
      if (solved) record(page.spec.page, { solved: true });
      if (feedback || error)
        setSaid({ about, laps, text: error ?? `${solved ? "Solved!" : "Not yet."} ${feedback}` });
    });
  };
  return (
    <section class="challenge" ref={box} aria-label="Challenge">
      <p>
        <b>{progress()[page.spec.page]?.solved ? "Challenge, solved" : "Challenge"}</b> {challenge}
        <span role="status" data-laps={current?.laps || undefined}>
          {current?.text}
        </span>
      </p>
      <div class="buttons">
        <button type="button" class={docked ? "primary" : undefined} onClick={check}>
          Check
        </button>
        <button
          type="button"
          class={docked ? "quiet" : "primary"}
          aria-label={docked ? "Put the challenge away" : undefined}
          onClick={docked ? () => setDocked(false) : start}
        >
          {docked ? <Icon name="close" /> : "Try it"}
        </button>
      </div>
    </section>
  );
}

/** The chart of the whole range would give the challenge away, so it is the reward. */
export function Reward({ page, name }: SlotProps) {
  const chart = page.figure(name, "chart");
  const earned = progress()[page.spec.page]?.solved || !page.figure("quiz");
  return chart && earned ? <Chart {...chart} page={page} /> : null;
}
