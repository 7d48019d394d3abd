// The exit ticket. It works before Python arrives, since the build has had the engine answer it.

import { useEffect, useState } from "preact/hooks";
import { href } from "../figures/links";
import type { Question } from "../shapes";
import type { Drawn } from "../slots";
import { course, recall, remember } from "../state/storage";
import { Copy } from "../widgets/copy";
import { said } from "../widgets/said";
import { NEVER, t } from "../words";
import { type Attempt, handIn } from "./hand-in";
import { resetProgress } from "./progress";

const TICKET = "v1.ticket";
const attempt = () => recall<Attempt>(TICKET, {});
const keep = (news: Attempt) =>
  remember(TICKET, { id: Math.random().toString(36).slice(2, 7), ...attempt(), ...news });

/** An arrow key would choose the next radio button, and a first choice is final. So it only moves. */
function moveOnly(event: KeyboardEvent) {
  const by = { ArrowDown: 1, ArrowRight: 1, ArrowUp: -1, ArrowLeft: -1 }[event.key];
  if (!by) return;
  event.preventDefault();
  const radios = [...(event.currentTarget as Element).querySelectorAll("input")];
  radios.at((radios.indexOf(event.target as HTMLInputElement) + by) % radios.length)?.focus();
}

function Asked({ id, text, options, right, why, toy }: Question) {
  const chosen = attempt().answers?.[id];
  const choose = (choice: string) => keep({ answers: { [id]: choice, ...attempt().answers } });
  return (
    <fieldset data-question={id} data-right={chosen && chosen === right} onKeyDown={moveOnly}>
      <legend>{said(text)}</legend>
      {Object.entries(options).map(([choice, label]) => (
        <label
          key={choice}
          class={chosen && (choice === right ? "right" : choice === chosen ? "wrong" : "")}
        >
          <input
            type="radio"
            name={id}
            value={choice}
            checked={choice === chosen}
            disabled={Boolean(chosen) && choice !== chosen}
            onChange={() => choose(choice)}
          />
          <span>{said(label)}</span>
        </label>
      ))}
      <p role="status">
        {chosen && (
          <>
            <b>{chosen === right ? t("Right.") : t("Not this one.")}</b> {why}{" "}
            <a href={href(...toy)}>{t("See it in the toy")}</a>
          </>
        )}
      </p>
    </fieldset>
  );
}

export function Ticket({ story, questions }: Drawn<"ticket">) {
  const [isHandedIn, setHandedIn] = useState(false);
  const [isReported, setReported] = useState<boolean>();
  const { id, name = "", answers = {} } = attempt();
  const all = questions.length;
  const done = questions.filter((each) => answers[each.id]).length;
  const right = questions.filter((each) => answers[each.id] === each.right).length;
  useEffect(() => {
    if (done) setReported(course?.report((100 * right) / all, done === all));
  }, [done]);
  const link = id && isHandedIn && handIn(attempt(), questions);
  const submit = (event: Event) => {
    event.preventDefault();
    keep({});
    setHandedIn(true);
  };
  const clear = () => {
    remember(TICKET, undefined);
    resetProgress();
    setHandedIn(false);
  };
  return (
    <div class="ticket">
      <p class="story" translate={NEVER}>
        {story}
      </p>
      {questions.map((each) => (
        <Asked key={each.id} {...each} />
      ))}
      <p role="status">
        {done === all && <b>{t("You got {right} of {all} right.", { right, all })}</b>}{" "}
        {isReported && t("Your course has your score.")}
        {isReported === false &&
          t("Your course did not take your score. Hand in the link instead.")}
      </p>
      <form class="row" onSubmit={submit}>
        <label class="stack">
          {t("Your name")}
          <input
            value={name}
            maxLength={60}
            dir="auto"
            autocomplete="off"
            onInput={({ currentTarget }) => keep({ name: currentTarget.value })}
          />
        </label>
        <button type="submit" class="primary">
          {t("Hand in")}
        </button>
      </form>
      <div class="stack" role="status">
        {link && (
          <>
            <p>
              {done < all && <b>{t("You have answered only {done} of {all}.", { done, all })}</b>}{" "}
              {t("Nothing has been sent. Paste this link where your class hands things in.")}
            </p>
            <code dir="ltr" data-hand-in={link}>
              {link}
            </code>
            <div class="buttons">
              <Copy label={t("Copy my link")} text={() => link} />
              {!course && (
                <button type="button" onClick={clear}>
                  {t("Clear my answers for the next pupil")}
                </button>
              )}
            </div>
          </>
        )}
      </div>
    </div>
  );
}
