// Predict, play, check. Python knows the right guess and judges the challenge.

import { useEffect, useState } from "preact/hooks";
import type { SlotProps } from "../slots";
import { defaults } from "../state/link";
import type { State } from "../state/types";
import { Icon } from "../widgets/icon";
import { type Guide, progress, record, resetProgress } from "./guide";

const showToy = () => document.querySelector(".toy")?.scrollIntoView();

export function Guess({ page }: SlotProps) {
  const { guess } = page.figure<Guide>("guide");
  if (!guess) return null;
  const chosen = guess.options.find(([label]) => label === progress()[page.spec.page]?.guess);
  const prove = () => {
    page.set({ ...defaults(page.spec.controls), ...guess.proof });
    showToy();
  };
  const right = guess.options.find(([, isRight]) => isRight)?.[0];
  return (
    <details class="guess">
      <summary>
        <b>Guess first</b> {guess.question}
      </summary>
      <div class="presets">
        {guess.options.map(([label]) => (
          <button
            type="button"
            key={label}
            aria-pressed={label === chosen?.[0]}
            onClick={() => record(page, { guess: label })}
          >
            {label}
          </button>
        ))}
      </div>
      <p role="status">
        {chosen && (
          <>
            <strong>{chosen[1] ? "Yes." : `Not quite. The answer is: ${right}.`}</strong>{" "}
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
  const { challenge } = page.figure<Guide>("guide");
  const [docked, setDocked] = useState(false);
  const [said, setSaid] = useState<{ about: State; text: string }>();
  if (!challenge) return null;
  const start = () => {
    setDocked(true);
    showToy();
    document.querySelector<HTMLElement>(".main [type=range]")?.focus({ preventScroll: true });
  };
  const check = () => {
    const about = page.state;
    setSaid({
      about,
      text: page.live ? "Checking…" : "The judge needs Python, and answers when it arrives.",
    });
    page.fetch("judge", ({ view, error }) => {
      const { solved, feedback } = view?.verdict ?? {};
      if (solved) record(page, { solved: true });
      if (feedback || error)
        setSaid({ about, text: error ?? `${solved ? "Solved!" : "Not yet."} ${feedback}` });
    });
  };
  return (
    <section class={`challenge${docked ? " docked" : ""}`} aria-label="Challenge">
      <p>
        <b>{progress()[page.spec.page]?.solved ? "Challenge, solved" : "Challenge"}</b> {challenge}
        <span role="status">{said?.about === page.state && said.text}</span>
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

/** Ticks the solved episodes in the masthead, and offers to forget them. */
export function ResetProgress({ page }: SlotProps) {
  const all = progress();
  useEffect(() => {
    for (const link of document.querySelectorAll(".masthead nav a")) {
      const name = link.getAttribute("href")?.split(".")[0] ?? "";
      link.toggleAttribute("data-solved", Boolean(all[name]?.solved));
    }
  });
  if (!Object.keys(all).length) return null;
  return (
    <button type="button" onClick={() => resetProgress(page)}>
      Forget my guesses and challenges
    </button>
  );
}
