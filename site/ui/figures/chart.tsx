// A line chart with a table behind it. Positions are percentages, so text never shrinks with it.

import { useState } from "preact/hooks";
import type { Axis, Series } from "../shapes";
import type { Drawn } from "../slots";
import { HeadRow } from "./table";

export function scale({ ticks }: Axis): (value: number) => number {
  const [low, high] = [ticks[0]?.[0] ?? 0, ticks.at(-1)?.[0] ?? 1];
  return (value) => Math.round(Math.min(Math.max((value - low) / (high - low), 0), 1) * 1000) / 10;
}

function Ticks({ x, y }: { x: Axis; y: Axis }) {
  const [across, up] = [scale(x), scale(y)];
  return (
    <>
      {x.ticks.map(([at, label]) => (
        <span key={at} class="tick x" style={{ left: `${across(at)}%` }}>
          {label}
        </span>
      ))}
      {y.ticks.map(([at, label]) => (
        <span key={at} class="tick y" style={{ bottom: `${up(at)}%` }}>
          {label}
        </span>
      ))}
    </>
  );
}

function Numbers({ title, x, y, series }: Drawn<"chart"> & { series: Series[] }) {
  const [open, setOpen] = useState(false);
  return (
    <details class="numbers" onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary aria-label={`Table: ${title}`}>Table</summary>
      {open && (
        <table>
          <caption>{y.label}</caption>
          <HeadRow names={[x.label, ...series.map(({ name }) => name)]} />
          {series[0]?.points.map(([at], row) => (
            <tr key={at}>
              <th scope="row">{at}</th>
              {series.map(({ name, points }) => (
                <td key={name}>{points[row]?.[1]}</td>
              ))}
            </tr>
          ))}
        </table>
      )}
    </details>
  );
}

export function Chart(props: Drawn<"chart">) {
  const { title, x, y, layers } = props;
  const series = layers.flatMap((layer) => layer.series);
  const marker = layers.find((layer) => layer.marker)?.marker;
  const [across, up] = [scale(x), scale(y)];
  return (
    <figure class="chart">
      <figcaption>{title}</figcaption>
      <div class="plot" aria-hidden="true">
        <svg viewBox="0 -100 100 100" preserveAspectRatio="none" aria-hidden="true">
          <path class="grid" d={y.ticks.map(([at]) => `M0 ${-up(at)}H100`).join("")} />
          {series.map(({ tone, points }, i) => (
            <polyline
              key={i}
              class={tone}
              points={points.map(([a, b]) => `${across(a)},${-up(b)}`).join(" ")}
            />
          ))}
        </svg>
        <Ticks x={x} y={y} />
        {marker && (
          <span
            class="marker"
            style={{ left: `${across(marker[0])}%`, bottom: `${up(marker[1])}%` }}
          />
        )}
      </div>
      <p class="axes">
        <span>↑ {y.label}</span>
        <span>{x.label} →</span>
      </p>
      <ul class="legend bare-list">
        {series.map(({ name, tone }, i) => (
          <li key={i} class={tone}>
            {name}
          </li>
        ))}
        {marker?.[2] && <li class="dot">{marker[2]}</li>}
      </ul>
      <Numbers {...props} series={series} />
    </figure>
  );
}
