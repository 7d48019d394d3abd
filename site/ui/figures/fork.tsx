// The race inside the ring: two words' chances, each time that the run came to their fork.

import type { Fork as Shape } from "../shapes";
import { clip, point, radius, width } from "./rails";

const SIDES = ["repeat", "escape"] as const;
const [FLOOR, TALLEST, WIDTH] = [30, 68, 124];

export function Fork({ place: [track, turn], title, words, roles, heats }: Shape) {
  const [x, y] = point(radius(track), turn);
  const room = WIDTH / Math.max(heats.length, 2);
  return (
    <g class="fork">
      <text class="subline" y="177">
        {clip(title, 46)}
      </text>
      {SIDES.map((tone, side) => {
        const across = side ? 198 : -198;
        return (
          <g key={tone} class={tone}>
            <g class={side ? "east" : "west"} transform={`translate(${across} -170)`}>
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
              const left = (i - heats.length / 2 + 0.1 + 0.4 * side) * room;
              return (
                <g key={i} class={winner === side ? "heat won" : "heat"}>
                  <rect x={left} y={FLOOR - height} width={0.38 * room} height={height} />
                  {winner === side && <circle cx={left + 0.19 * room} cy={FLOOR - height} r="5" />}
                </g>
              );
            })}
          </g>
        );
      })}
      {heats.map(({ visit }, i) => (
        <text key={visit} class="subline" x={(i + 0.5 - heats.length / 2) * room} y={FLOOR + 15}>
          {visit}
        </text>
      ))}
      <path class="switch" d="M0-11 11 0 0 11-11 0z" transform={`translate(${x} ${y})`} />
    </g>
  );
}
