// The map of what each cure costs, and the texts behind the point that is picked.

import { useLayoutEffect, useRef } from "preact/hooks";
import { scale, Ticks } from "../figures/chart";
import { Table } from "../figures/table";
import type { Spot } from "../shapes";
import type { Components, Drawn } from "../slots";

const NAME_HEIGHT = 9; // per cent of the map

/** Heights as near as they can be to the wanted ones, from the lowest, with room for a name. */
function spaced(wanted: number[]): number[] {
  const heights: number[] = [];
  for (const each of wanted)
    heights.push(Math.max(each, (heights.at(-1) ?? -NAME_HEIGHT) + NAME_HEIGHT));
  return heights.map((each, i) => Math.min(each, 100 - NAME_HEIGHT * (wanted.length - 1 - i)));
}

function Prices({ page, x, y, start, lines }: Drawn<"prices">) {
  const [across, up] = [scale(x), scale(y)];
  const place = ({ loops, kept }: Spot) => [across(loops.value), up(kept.value)] as const;
  const at = (spot: Spot) => ({ left: `${place(spot)[0]}%`, bottom: `${place(spot)[1]}%` });
  const path = (spots: Spot[]) => spots.map((s) => `${place(s)[0]},${-place(s)[1]}`).join(" ");
  const line = lines.find(({ id }) => id === page.state.cure);
  const picked = line?.spots[Number(page.state.strength) - 1] ?? start;
  const spots = [start, ...(line?.spots ?? []), ...lines.flatMap((each) => each.spots)];
  const ends = lines
    .map((each) => ({ ...each, end: place(each.spots.at(-1) ?? start) }))
    .sort((a, b) => a.end[1] - b.end[1]);
  const heights = spaced(ends.map(({ end }) => end[1]));
  const { loops, kept } = picked;
  // Points crowd together, so a tap anywhere takes the nearest. The controls reach all of them.
  const pickNearest = (event: MouseEvent) => {
    const { left, bottom, width, height } = (
      event.currentTarget as Element
    ).getBoundingClientRect();
    const distance = (spot: Spot) =>
      Math.hypot(
        left + (place(spot)[0] * width) / 100 - event.clientX,
        bottom - (place(spot)[1] * height) / 100 - event.clientY,
      );
    const name = (event.target as HTMLElement).dataset.cure;
    page.set(
      name ? { cure: name } : spots.reduce((a, b) => (distance(b) < distance(a) ? b : a)).sets,
    );
  };
  return (
    <figure class="chart prices">
      <figcaption>The best place is the top left corner</figcaption>
      <p class="axes upright">{y.label} ↑</p>
      <div class="plot" aria-hidden="true" onClick={pickNearest}>
        <svg viewBox="0 -100 100 100" preserveAspectRatio="none" aria-hidden="true">
          <path class="grid" d={y.ticks.map(([tick]) => `M0 ${-up(tick)}H100`).join("")} />
          <rect
            class="band after"
            x={across(loops.low)}
            y={-up(kept.high)}
            width={across(loops.high) - across(loops.low)}
            height={up(kept.high) - up(kept.low)}
          />
          {ends.map(({ id, spots, end }, i) => (
            <g key={id} class="other">
              <polyline points={path([start, ...spots])} />
              <polyline class="leader" points={`${end[0]},${-end[1]} -6,${-(heights[i] ?? 0)}`} />
            </g>
          ))}
          {line && <polyline class="after" points={path([start, ...line.spots])} />}
        </svg>
        <Ticks x={x} y={y} />
        {ends.map(({ id, name }, i) => (
          <b
            key={id}
            data-cure={id}
            class={id === line?.id ? "chosen" : undefined}
            style={{ bottom: `${heights[i]}%` }}
          >
            {name}
          </b>
        ))}
        {[start, ...lines.flatMap((each) => each.spots)].map((spot) => (
          <i
            key={spot.label}
            title={spot.label}
            class={line?.spots.includes(spot) ? "chosen" : undefined}
            style={at(spot)}
          />
        ))}
        <em style={at(start)}>No cure</em>
        {picked !== start && (
          <em class="chosen" style={at(picked)}>
            {picked.label}
          </em>
        )}
        <span class="marker" style={at(picked)} />
      </div>
      <p class="axes">{x.label} →</p>
      <p class="note">
        Each name marks the strong end of its line. The shaded box is how far chance may have moved
        the picked point.
      </p>
    </figure>
  );
}

/** Scrolls by whole lines to the trouble. With none, a class is shown that the text ends well. */
function showVerdict(box: HTMLElement, isPresented: boolean) {
  const line = Number.parseFloat(getComputedStyle(box).lineHeight);
  const trouble = box.querySelector<HTMLElement>(".repeat, .wrong");
  const top = trouble?.offsetTop ?? (isPresented ? box.scrollHeight : 0);
  box.scrollTo(0, (Math.floor(top / line) - 1) * line);
}

function Trial(props: Drawn<"trial">) {
  const { page, title, control, inputs, failed, tone, prompt, text, verdict } = props;
  const number = Number(page.state[control]);
  const show = (index: number) => page.set({ [control]: (index % failed.length) + 1 });
  const isOld = Object.entries(inputs).some(([name, value]) => page.state[name] !== value);
  const box = useRef<HTMLParagraphElement>(null);
  // A box cannot scroll while its toy is hidden, and its lines move when the type shrinks.
  useLayoutEffect(() => {
    const shown = box.current as HTMLElement;
    const sizes = new ResizeObserver(() => showVerdict(shown, Boolean(page.state.present)));
    sizes.observe(shown);
    return () => sizes.disconnect();
  }, [text]);
  return (
    <figure class={`trial ${control} ${isOld ? "behind" : ""}`}>
      <figcaption aria-live="polite">{title}</figcaption>
      <div class={`outcomes ${tone}`}>
        {failed.map((each, i) => (
          <i
            aria-hidden="true"
            key={i}
            class={`${each ? "failed" : ""} ${i + 1 === inputs[control] ? "chosen" : ""}`}
            onClick={() => show(i)}
          />
        ))}
      </div>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls. */}
      <p class="text verbatim" ref={box} tabIndex={0}>
        <span class="prompt">{prompt}</span>
        {text[0]}
        {text[1] && <span class={tone === "harm" ? "wrong" : tone}>{text[1]}</span>}
      </p>
      <div class="row spread">
        <span>
          {isOld && !page.live ? "That text needs Python. This is an earlier one." : verdict}
        </span>
        <button type="button" onClick={() => show(number)}>
          Next {page.spec.controls.find(({ name }) => name === control)?.label.toLowerCase()}
        </button>
      </div>
    </figure>
  );
}

export const cures: Partial<Components> = {
  figures: { prices: Prices, trial: Trial, table: Table },
};
