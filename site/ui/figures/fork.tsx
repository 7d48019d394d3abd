// The race inside the ring: two words' chances, each time that the run came to their fork.

import type { Fork as Shape } from "../shapes";
import { clip, point, radius, width } from "./rails";

const SIDES = ["repeat", "escape"] as const;
const [FLOOR, TALLEST, WIDTH] = [30, 68, 124];
const ONWARD = DIRECTION === "rtl" ? -1 : 1; // the race is read as a line of text is

export function Fork({ place: [track, turn], title, words, roles, heats }: Shape) {
  const [x, y] = point(radius(track), turn);
  const room = WIDTH / Math.max(heats.length, 2);
  const placeOf = (heat: number, share: number) =>
    (heat + share - heats.length / 2) * room * ONWARD;
  return (
    <g class="fork">
      <text class="subline" y="195">
        {clip(title, 46)}
      </text>
      {SIDES.map((tone, side) => {
        const across = (side ? 198 : -198) * ONWARD;
        return (
          <g key={tone} class={tone}>
            <g class={across > 0 ? "east" : "west"} transform={`translate(${across} -170)`}>
              <text class={width(words[side] ?? "") > 10 ? "choice long" : "choice"}>
                {clip(words[side] ?? "", 15)}
              </text>
              <text class="chance" y="19">
                {heats.at(-1)?.chances[side]}
              </text>
              <text class="role" y="-20">
                {roles[side]}
              </text>
            </g>
            {heats.map(({ sizes, winner }, i) => {
              const height = Math.max((sizes[side] ?? 0) * TALLEST, 1.5);
              const middle = placeOf(i, 0.29 + 0.4 * side);
              return (
                <g key={i} class={winner === side ? "heat won" : "heat"}>
                  <rect
                    x={middle - 0.19 * room}
                    y={FLOOR - height}
                    width={0.38 * room}
                    height={height}
                  />
                  {winner === side && <circle cx={middle} cy={FLOOR - height} r="5" />}
                </g>
              );
            })}
          </g>
        );
      })}
      {heats.map(({ visit }, i) => (
        <text key={visit} class="subline" x={placeOf(i, 0.5)} y={FLOOR + 15}>
          {visit}
        </text>
      ))}
      <path class="switch" d="M0-11 11 0 0 11-11 0z" transform={`translate(${x} ${y})`} />
    </g>
  );
}
