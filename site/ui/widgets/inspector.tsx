// The card that opens on any generated word: its rivals, and the arithmetic of its step.

import { useEffect, useLayoutEffect, useRef } from "preact/hooks";
import { type Bar, Bars } from "../figures/bars";
import type { SlotProps } from "../slots";
import { Icon } from "./icon";

interface Detail {
  verdict: string;
  rows: Bar[];
  sums: string[];
  logits: boolean;
}

const MARGIN = 8;
const LINGER_MS = 300; // time for the pointer to cross from the word to the card

/** Beside or below the whole text if there is room, so that its other words stay in reach. */
function place(card: HTMLElement, word: Element) {
  const at = word.getBoundingClientRect();
  const text = (word.closest(".text") ?? word).getBoundingClientRect();
  const { offsetWidth: width, offsetHeight: height } = card;
  const [right, bottom] = [document.documentElement.clientWidth - width, innerHeight - height];
  const within = (value: number, most: number) => Math.max(Math.min(value, most - MARGIN), MARGIN);
  const [x, y] = [within(at.left - width / 2, right), within(at.top - height / 2, bottom)];
  const spots = [
    [x, text.bottom + MARGIN],
    [text.right + MARGIN, y],
    [text.left - width - MARGIN, y],
    [x, at.bottom + MARGIN],
    [x, at.top - height - MARGIN],
  ] as const;
  const fits = spots.find(([x, y]) => x >= 0 && x <= right && y >= 0 && y <= bottom);
  const [left, top] = fits ?? [x, at.bottom + MARGIN];
  card.style.translate = `${left + scrollX}px ${top + scrollY}px`;
}

export function Inspector({ page }: SlotProps) {
  const card = useRef<HTMLDivElement>(null);
  const { word } = page;
  const opened = () => document.querySelector("[data-token].open");
  useLayoutEffect(() => {
    const element = opened();
    if (card.current && element) place(card.current, element);
  });
  useEffect(() => {
    let leaving: number | undefined;
    const close = () => page.word && page.inspect();
    const inside = ({ target }: Event) => (target as Element).closest?.(".inspector, .text");
    const onKey = ({ key }: KeyboardEvent) => key === "Escape" && close();
    const onPress = (event: Event) => inside(event) || close();
    const onMove = (event: Event) => {
      clearTimeout(leaving);
      if (!inside(event))
        leaving = setTimeout(() => page.word?.by === "hover" && close(), LINGER_MS);
    };
    addEventListener("resize", () => page.onChange());
    addEventListener("keydown", onKey);
    addEventListener("pointerdown", onPress);
    addEventListener("focusin", onPress);
    addEventListener("pointerover", onMove);
  }, []);
  const { verdict, rows, sums, logits } = page.figure<Detail>("detail");
  const { tokens } = page.figure<{ tokens: { instead?: string }[] }>(word?.run ?? "");
  const instead = word && tokens?.[word.index]?.instead;
  const early = instead ? `Without the penalty, this step picks “${instead}”.` : "";
  return (
    <div aria-live={word?.by === "key" ? "polite" : "off"}>
      {word && (
        <aside class="inspector" aria-label="This word" ref={card}>
          <button type="button" class="quiet" aria-label="Close" onClick={() => page.inspect()}>
            <Icon name="close" />
          </button>
          <p class="verdict">
            {verdict ?? `${early} ${page.live ? "…" : "The details need Python."}`}
          </p>
          {rows && <Bars rows={rows} logits={logits} />}
          {sums?.map((sum) => (
            <p key={sum} class="sum">
              {sum}
            </p>
          ))}
        </aside>
      )}
    </div>
  );
}
