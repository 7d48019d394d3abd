// The small figures that are mostly words.

import type { Drawn } from "../slots";
import { said } from "../widgets/said";

export function Caption({ text, tone, laps }: Drawn<"caption">) {
  return (
    <p class={`caption ${tone}`} data-laps={laps || undefined}>
      {said(text)}
    </p>
  );
}

export function Goals({ items, solved }: Drawn<"goals">) {
  return (
    <ul class="goals bare-list" data-solved={solved || undefined}>
      {items.map(([text, isMet], i) => (
        <li key={i} class={isMet ? "escape" : "harm"}>
          {text}
        </li>
      ))}
    </ul>
  );
}

export function Working({ title, lines }: Drawn<"working">) {
  return (
    <figure class="working">
      <figcaption>{said(title)}</figcaption>
      <ol>
        {lines.map((line, i) => (
          <li key={i}>{line}</li>
        ))}
      </ol>
    </figure>
  );
}
