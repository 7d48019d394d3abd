// Three suggestions to tap, as above a phone's keyboard.

import { useLayoutEffect, useRef } from "preact/hooks";
import type { FirstKeys as Shape } from "../shapes";
import type { Drawn } from "../slots";
import { BringBack, keepTyped } from "../widgets/bring-back";
import { Icon } from "../widgets/icon";

interface Props {
  keys: Shape["keys"];
  /** How many of them, from the first, can be tapped. */
  live: number;
  onTap: (rank: number) => void;
  onUndo: () => void;
  onClear: () => void;
}

function Keys({ keys, live, onTap, onUndo, onClear }: Props) {
  return (
    <div class="suggestions">
      {keys.map(([, text, chance], rank) => (
        <button
          type="button"
          key={rank}
          class={live === 1 && rank === 0 ? "primary suggestion" : "suggestion"}
          aria-disabled={rank >= live}
          onClick={() => rank < live && onTap(rank)}
        >
          <bdi>{text.replace("\n", "↵")}</bdi> <small>{chance}</small>
        </button>
      ))}
      <div class="undo">
        <button type="button" class="quiet" onClick={onUndo}>
          <Icon name="left" /> Undo
        </button>
        <button type="button" class="quiet" onClick={onClear}>
          <Icon name="again" /> Start again
        </button>
      </div>
    </div>
  );
}

/** The `typed` control holds a digit for each tap, and Python's table says where each one leads. */
export function Keyboard({ page, opening, start, keys }: Drawn<"keyboard">) {
  const typed = String(page.state.typed);
  let [state, text, latest] = [start, "", ""];
  for (const tap of typed) {
    const key = keys[state.join(" ")]?.[Number(tap) - 1];
    if (key) [state, text, latest] = [[...state.slice(-1), key[0]], text + latest, key[1]];
  }
  const box = useRef<HTMLParagraphElement>(null);
  useLayoutEffect(() => box.current?.scrollTo(0, box.current.scrollHeight));
  const pick = (typed: string) => {
    page.set({ typed });
    keepTyped(page, "typed", { typed, opening: page.state.opening ?? "" });
  };
  const full = typed.length >= page.control("typed").high;
  return (
    <>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls. */}
      <p class="text" dir="auto" ref={box} role="log" aria-label="Your text" tabIndex={0}>
        <span class="prompt">{opening}</span>
        {text}
        {latest}
        {full ? <em class="note"> That is all the room there is.</em> : <span class="caret" />}
      </p>
      <Keys
        keys={keys[state.join(" ")] ?? []}
        live={full ? 0 : 3}
        onTap={(rank) => pick(`${page.state.typed}${rank + 1}`)}
        onUndo={() => pick(typed.slice(0, -1))}
        onClear={() => page.set({ typed: "" })}
      />
      <BringBack page={page} name="typed" />
    </>
  );
}

export function FirstKeys({ page, keys }: Drawn<"first-keys">) {
  const taps = Number(page.state.taps);
  return (
    <Keys
      keys={keys}
      live={taps < page.control("taps").high ? 1 : 0}
      onTap={() => page.set({ taps: taps + 1 })}
      onUndo={() => page.set({ taps: Math.max(taps - 1, 0) })}
      onClear={() => page.set({ taps: 0 })}
    />
  );
}
