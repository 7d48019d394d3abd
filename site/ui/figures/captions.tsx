// The small figures that are mostly words.

import type { Tone } from "../state/types";

export function Caption({ text, tone }: { text: string; tone: Tone }) {
  return <p class={`caption ${tone}`}>{text}</p>;
}

interface Meter {
  label: string;
  value: string;
  fill: number | null;
  tone: Tone;
}

export function Meters({ items }: { items: Meter[] }) {
  return (
    <dl class="meters">
      {items.map(({ label, value, fill, tone }) => (
        <div key={label} class={tone} style={{ "--fill": fill ?? 0 }}>
          <dt>{label}</dt>
          <dd class={fill === null ? undefined : "gauge"}>{value}</dd>
        </div>
      ))}
    </dl>
  );
}

export function Working({ title, lines }: { title: string; lines: string[] }) {
  return (
    <figure class="working">
      <figcaption>{title}</figcaption>
      <ol>
        {lines.map((line, i) => (
          <li key={i}>{line}</li>
        ))}
      </ol>
    </figure>
  );
}
