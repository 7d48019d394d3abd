// The model as a rail map round a lighthouse. Python says where each station is; this draws it.

import { useState } from "preact/hooks";
import type { Station } from "../shapes";
import type { Drawn } from "../slots";
import { t } from "../words";
import { Fork } from "./fork";
import { clip, dots, type Place, point, radius, rails, width } from "./rails";

const LEVEL_NAMES = 10; // a ring with more stations, or longer words, has its names on spokes
const MOST_NAMES = 34;

function Names({ stations, laid }: { stations: Station[]; laid: Place[] }) {
  const level = stations.length <= LEVEL_NAMES && stations.every(({ word }) => width(word) <= 7);
  const every = Math.ceil(stations.length / MOST_NAMES);
  return stations.map(({ turn, word }, i) => {
    if (i % every || i + every > stations.length || !laid.some((each) => each[2] === i))
      return null;
    const look = /^[.,]$/.test(word) ? "name mark" : "name"; // a full stop is too small to see
    const [x, y] = point(radius(0) - (level ? 22 : 10), turn);
    if (level) {
      return (
        <text key={i} class={look} x={x * (1 - width(word) * 0.025)} y={y + 5}>
          {word}
        </text>
      );
    }
    const transform = `translate(${x} ${y}) rotate(${turn * 360 + (x < 0 ? 90 : -90)})`;
    return (
      <text key={i} class={`${look} spoke ${x < 0 ? "west" : "east"}`} y="4" transform={transform}>
        {clip(word, 8)}
      </text>
    );
  });
}

export function RailMap(props: Drawn<"railmap">) {
  const { page, stations, is_ring, fork } = props;
  const {
    at = 0,
    closed,
    headline = "",
    subline = "",
    laps,
    route,
  } = page.figure("lamp", "lamp") ?? {};
  const [selected, select] = useState<number>();
  const travelled = (route ?? props.route).slice(0, at + 1);
  const [track, turn] = travelled.at(-1) ?? [0, 0];
  // With no fork to show, a station is there only once the run has come to it.
  const laid = stations
    .map((each, i): Place => [0, each.turn, i])
    .filter(([, , i]) => fork || travelled.some((each) => each[2] === i));
  const freed = (step: number) => step >= (props.turn ?? travelled.length);
  const onRing = (step: number) => !travelled[step - 1]?.[0] && !travelled[step]?.[0];
  const chosen = stations[laid[selected ?? -1]?.[2] ?? -1];
  const onKeyDown = ({ key }: KeyboardEvent) => {
    const by = { ArrowRight: 1, ArrowLeft: laid.length - 1 }[key];
    if (by !== undefined && laid.length) select(((selected ?? -1) + by) % laid.length);
  };
  const race = fork?.words.map(
    (word, i) => `${word} ${fork.heats.map((each) => each.chances[i]).join(" → ")}`,
  );
  const spoken = [headline, subline, fork?.title, ...(race ?? [])].filter(Boolean).join(". ");
  return (
    // biome-ignore lint/a11y/useSemanticElements: a drawing, whose stations can be selected.
    <svg
      class={fork ? "railmap forked" : "railmap"}
      viewBox={fork ? "-200 -206 400 408" : "-184 -184 368 368"}
      role="group"
      aria-label={t("Map of the track: {facts}. The arrow keys name each station.", {
        facts: spoken,
      })}
      data-map
      data-laps={laps || undefined}
      tabindex={0}
      onKeyDown={onKeyDown}
      onBlur={() => select(undefined)}
      onPointerLeave={({ pointerType }) => pointerType === "mouse" && select(undefined)}
    >
      <radialGradient id="beam" gradientUnits="userSpaceOnUse" cx="0" cy="0" r="195">
        <stop offset="0" stop-opacity=".45" />
        <stop offset="1" stop-opacity="0" />
      </radialGradient>
      {!fork && <path class="beam" d="M0 0L-28-182H28z" style={{ rotate: `${turn}turn` }} />}
      {is_ring && (fork || closed) && (
        <circle class={closed ? "ring closed" : "ring"} r={radius(0)} />
      )}
      <path class="travelled" d={rails(travelled, (i) => !freed(i) && !(closed && onRing(i)))} />
      <path class="freed" d={rails(travelled, freed)} />
      <path class="stops" d={dots(travelled.filter((_, i) => !freed(i)))} />
      {fork && <Fork {...fork} />}
      <g style={{ "--dot": Math.min(12, 560 / stations.length) }}>
        <path class="stations" d={dots(laid)} />
        <path class="stations inner" d={dots(laid)} />
      </g>
      <Names stations={stations} laid={laid} />
      {!fork && (
        <g class="tower">
          <path d="M-6 8h12l4 27h-20zM-9 8h18M-7.5 18h15M-9 27h18M-8-6l8-7 8 7z" />
          <rect x="-5" y="-6" width="10" height="12" class="lantern" />
        </g>
      )}
      <text class="headline" y={fork ? -52 : -23}>
        {headline}
      </text>
      <text class="subline" y={fork ? 61 : 54} aria-live={chosen ? "polite" : "off"}>
        {clip(chosen?.pair ?? subline, 24)}
      </text>
      <g class="lamp" style={{ transform: `rotate(${turn}turn) translateY(${-radius(track)}px)` }}>
        <circle r="16" class="halo" />
        <circle r="8" />
      </g>
      {laid.map(([, turn], i) => (
        <circle
          key={i}
          class={i === selected ? "target selected" : "target"}
          r="15"
          transform={`translate(${point(radius(0), turn)})`}
          onPointerEnter={() => select(i)}
        />
      ))}
    </svg>
  );
}
