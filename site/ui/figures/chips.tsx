// A text cut into tokens, each with its id.

import type { Drawn } from "../slots";

export function Chips({ title, items }: Drawn<"chips">) {
  return (
    <figure class="token-chips">
      <figcaption>{title}</figcaption>
      <ol class="bare-list" dir="auto">
        {items.map(([text, id], i) => (
          <li key={i}>
            <bdi>{text}</bdi> {id !== null && <small>{id}</small>}
          </li>
        ))}
      </ol>
    </figure>
  );
}
