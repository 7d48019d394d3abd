// Buttons that move a numbered control along.

import { useEffect, useState } from "preact/hooks";
import type { SlotProps } from "../slots";
import { Icon } from "./icon";

const BEAT_MS = 280;

export function Player({ page, name }: SlotProps) {
  const { low, high } = page.control(name);
  const at = Number(page.state[name]);
  // The value that playing last set. Any other value means that the visitor has taken over.
  const [played, setPlayed] = useState<number>();
  const playing = played === at && at < high;
  const go = (to: number, play = false) => {
    setPlayed(play ? to : undefined);
    page.set({ [name]: Math.min(Math.max(to, low), high) });
  };
  useEffect(() => {
    const timer = playing ? setTimeout(() => go(at + 1, true), BEAT_MS) : undefined;
    return () => clearTimeout(timer);
  }, [playing, at]);
  return (
    <div class="buttons">
      <button
        type="button"
        class="primary player"
        onClick={() => (playing ? go(at) : go(at < high ? at : low, true))}
      >
        <Icon name={playing ? "pause" : "play"} />
        {playing ? "Pause" : "Play"}
      </button>
      <button type="button" aria-label="Back one" onClick={() => go(at - 1)}>
        <Icon name="back" />
      </button>
      <button type="button" aria-label="Forward one" onClick={() => go(at + 1)}>
        <Icon name="forward" />
      </button>
    </div>
  );
}

export function Again({ page, name }: SlotProps) {
  const next = (Number(page.state[name]) + 1) % (page.control(name).high + 1);
  return (
    <button type="button" aria-label="Run again" onClick={() => page.set({ [name]: next })}>
      <Icon name="again" />
      <span class="again">Run again</span>
    </button>
  );
}
