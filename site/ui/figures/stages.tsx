// One step as a row of cards, one for each stage. The `order` control holds their order.

import { useLayoutEffect, useRef } from "preact/hooks";
import type { Page } from "../state/page";
import { Icon } from "../widgets/icon";
import { type Bar, Track } from "./bars";

interface Card {
  /** Only the stages that can be moved have a name. */
  name?: string;
  title: string;
  note: string;
  rows: (Bar & { removed: boolean })[];
}

export function Stages({ page, cards }: { page: Page; cards: Card[] }) {
  const pressed = useRef<HTMLElement | undefined>(undefined);
  // A button loses the focus when its card moves.
  useLayoutEffect(() => {
    if (document.activeElement === document.body) pressed.current?.focus({ preventScroll: true });
    pressed.current = undefined;
  }, [cards]);
  const mover = ({ name = "", title }: Card, by: number, label: string) => {
    const move = (event: Event) => {
      const order = String(page.state.order).trim().split(/\s+/);
      const from = order.indexOf(name);
      if (!order[from + by]) return;
      order.splice(from + by, 0, ...order.splice(from, 1));
      pressed.current = event.currentTarget as HTMLElement;
      page.set({ order: order.join(" ") });
    };
    const atEnd = !cards[cards.findIndex((card) => card.name === name) + by]?.name;
    return (
      <button
        type="button"
        aria-label={`Move ${title.split(" ")[0]} ${label}`}
        aria-disabled={atEnd}
        onClick={move}
      >
        <Icon name={by < 0 ? "left" : "right"} />
      </button>
    );
  };
  return (
    <ol class="stages">
      {cards.map((card) => (
        <li key={card.name ?? card.title} class={card.name ? undefined : "fixed"}>
          <strong>{card.title}</strong>
          {card.rows.map((row) => (
            <div key={row.label} class={`${row.removed ? "removed" : ""} ${row.won ? "won" : ""}`}>
              <span>{row.label}</span> <span class="now">{row.removed ? "out" : row.now}</span>
              <Track {...row} />
            </div>
          ))}
          <p>{card.note}</p>
          {card.name && (
            <span class="buttons">
              {mover(card, -1, "earlier")}
              {mover(card, 1, "later")}
            </span>
          )}
        </li>
      ))}
    </ol>
  );
}
