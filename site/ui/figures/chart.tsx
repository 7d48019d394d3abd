// A line chart with a table behind it. Positions are percentages, so text never shrinks with it.

import { useState } from "preact/hooks";
import type { Tone } from "../state/types";

interface Axis {
  label: string;
  ticks: [at: number, label: string][];
}

interface Series {
  name: string;
  tone: Tone;
  points: [x: number, y: number][];
}

interface Props {
  title: string;
  x: Axis;
  y: Axis;
  series: Series[];
  overlay?: Series[];
  marker?: { x: number; y: number; name?: string };
  bands?: { name: string; spans: [from: number, to: number][] };
}

export function scale({ ticks }: Pick<Axis, "ticks">): (value: number) => number {
  const [low, high] = [ticks[0]?.[0] ?? 0, ticks.at(-1)?.[0] ?? 1];
  return (value) => Math.round(Math.min(Math.max((value - low) / (high - low), 0), 1) * 1000) / 10;
}

function Numbers({ title, x, y, series, bands }: Props) {
  const [open, setOpen] = useState(false);
  const inBand = (at: number) => bands?.spans.some(([from, to]) => from <= at && at <= to);
  return (
    <details class="numbers" onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary aria-label={`Table: ${title}`}>Table</summary>
      {open && (
        <table>
          <caption>{y.label}</caption>
          <tr>
            {[x.label, ...series.map(({ name }) => name), ...(bands ? [bands.name] : [])].map(
              (name) => (
                <th key={name} scope="col">
                  {name}
                </th>
              ),
            )}
          </tr>
          {series[0]?.points.map(([at], row) => (
            <tr key={at}>
              <th scope="row">{at}</th>
              {series.map(({ name, points }) => (
                <td key={name}>{points[row]?.[1]}</td>
              ))}
              {bands && <td>{inBand(at) ? "yes" : "no"}</td>}
            </tr>
          ))}
        </table>
      )}
    </details>
  );
}

export function Chart(props: Props) {
  const { title, x, y, marker, bands } = props;
  const series = [...props.series, ...(props.overlay ?? [])];
  const [across, up] = [scale(x), scale(y)];
  return (
    <figure class="chart">
      <figcaption>{title}</figcaption>
      <div class="plot" aria-hidden="true">
        <svg viewBox="0 -100 100 100" preserveAspectRatio="none" aria-hidden="true">
          {bands?.spans.map(([from, to]) => (
            <rect
              key={from}
              class="band"
              x={across(from)}
              y="-100"
              width={across(to) - across(from) + 0.5}
              height="100"
            />
          ))}
          <path class="grid" d={y.ticks.map(([at]) => `M0 ${-up(at)}H100`).join("")} />
          {series.map(({ tone, points }, i) => (
            <polyline
              key={i}
              class={tone}
              points={points.map(([a, b]) => `${across(a)},${-up(b)}`).join(" ")}
            />
          ))}
        </svg>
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
        {marker && (
          <span
            class="marker"
            style={{ left: `${across(marker.x)}%`, bottom: `${up(marker.y)}%` }}
          />
        )}
      </div>
      <p class="axes">
        <span>↑ {y.label}</span>
        <span>{x.label} →</span>
      </p>
      <ul class="legend">
        {bands && <li class="band">{bands.name}</li>}
        {series.map(({ name, tone }, i) => (
          <li key={i} class={tone}>
            {name}
          </li>
        ))}
        {marker?.name && <li class="dot">{marker.name}</li>}
      </ul>
      <Numbers {...props} series={series} />
    </figure>
  );
}
