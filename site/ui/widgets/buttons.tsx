// Buttons that move a numbered control along.

import { useLayoutEffect, useState } from "preact/hooks";
import type { SlotProps } from "../slots";
import type { State } from "../state/types";
import { t } from "../words";
import { Icon } from "./icon";

const BEAT_MS = 280;

export function Player({ page, name }: SlotProps) {
  const { low, high } = page.control(name);
  const at = Number(page.state[name]);
  const { state } = page;
  // The state that playing last set. Any other state means that the visitor has taken over.
  const [played, setPlayed] = useState<State>();
  const playing = played === state && at < high;
  const go = (to: number, play = false) => {
    page.set({ [name]: Math.min(Math.max(to, low), high) });
    setPlayed(play ? page.state : undefined);
  };
  useLayoutEffect(() => {
    if (!playing) return;
    const stop = new AbortController();
    const pause = () => {
      clearTimeout(timer);
      setPlayed(undefined);
    };
    const timer = setTimeout(() => (page.word.peek() ? pause() : go(at + 1, true)), BEAT_MS);
    const isField = ({ target }: Event) => (target as Element).matches("input, textarea, select");
    for (const type of ["focusin", "input"])
      addEventListener(type, (event) => isField(event) && pause(), stop);
    return () => {
      clearTimeout(timer);
      stop.abort();
    };
  }, [playing, state]);
  return (
    <button
      type="button"
      class="player"
      onClick={() => (playing ? go(at) : go(at < high ? at : low, true))}
    >
      <Icon name={playing ? "pause" : "play"} />
      {playing ? t("Pause") : t("Play")}
    </button>
  );
}

export function Again({ page, name }: SlotProps) {
  const next = (Number(page.state[name]) + 1) % (page.control(name).high + 1);
  return (
    <button type="button" aria-label={t("Run again")} onClick={() => page.set({ [name]: next })}>
      <Icon name="again" />
      <span class="again">{t("Run again")}</span>
    </button>
  );
}
