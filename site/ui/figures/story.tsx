// The training text, with the places that taught one step lit up.

import { Fragment } from "preact";

interface Props {
  first: number;
  pieces: [gap: string, shown: string][];
  /** Stretches of the story. Each is a context, and ends on the token that followed it. */
  lit?: [from: number, to: number][];
  note?: string;
}

export function Story({ first, pieces, lit = [], note }: Props) {
  return (
    <figure class="story">
      <figcaption>{note}</figcaption>
      <p dir="auto">
        {pieces.map(([gap, shown], offset) => {
          const at = first + offset;
          const stretch = lit.find(([from, to]) => from <= at && at <= to);
          if (!stretch) return gap + shown;
          return (
            <Fragment key={at}>
              {at === stretch[0] && gap}
              <mark class={at === stretch[1] ? "next" : undefined}>
                {at !== stretch[0] && gap}
                {shown}
              </mark>
            </Fragment>
          );
        })}
      </p>
    </figure>
  );
}
