// The model as a rail map round a lighthouse. Python says where each station is; this draws it.

type Place = [track: number, turn: number];

interface Props {
  ring: string[][];
  lines: Place[][];
  route?: Place[];
  /** Steps that the penalty forced, and steps that the story never took. */
  forced?: number[];
  untaught?: number[];
  at?: number;
  closed?: boolean;
  headline?: string;
  subline?: string;
}

const RADII = [116, 137, 153, 169, 183];
const LABEL_RADIUS = 87;
const MOST_LABELS = 12;

const radius = (track: number) => RADII[track] ?? 0;

function point(distance: number, turn: number): [number, number] {
  const angle = turn * 2 * Math.PI;
  const round = (value: number) => Math.round(value * 10) / 10;
  return [round(distance * Math.sin(angle)), round(-distance * Math.cos(angle))];
}

/** Track follows the circle, and eases from one radius to the next like a set of points. */
function rail([fromTrack, fromTurn]: Place, [toTrack, toTurn]: Place): string {
  const pieces = Math.ceil(Math.abs(toTurn - fromTurn) * 110) || 1;
  const points = Array.from({ length: pieces + 1 }, (_, i) => {
    const along = i / pieces;
    const eased = along * along * (3 - 2 * along);
    const distance = radius(fromTrack) + (radius(toTrack) - radius(fromTrack)) * eased;
    return point(distance, fromTurn + (toTurn - fromTurn) * along);
  });
  return `M${points.join("L")}`;
}

function rails(places: Place[], include: (step: number) => boolean = () => true): string {
  return places.map((to, i) => (i && include(i) ? rail(places[i - 1] ?? to, to) : "")).join("");
}

/** Stations are strokes of no length with round ends, which is one element for them all. */
function stations(places: Place[]): string {
  return places.map(([track, turn]) => `M${point(radius(track), turn)}h0`).join("");
}

/** A full stop alone is too small to see. */
const bold = (word = "") => (/^[.,]$/.test(word) ? <tspan class="mark">{word}</tspan> : word);

function Lighthouse() {
  return (
    <g class="tower">
      <path d="M-6 8h12l4 27h-20zM-9 8h18M-7.5 18h15M-9 27h18M-8-6l8-7 8 7z" />
      <rect x="-5" y="-6" width="10" height="12" class="lantern" />
    </g>
  );
}

export function RailMap(props: Props) {
  const { ring, lines, route = [], forced = [], untaught = [], closed, headline, subline } = props;
  const travelled = route.slice(0, (props.at ?? route.length) + 1);
  const [track, turn] = travelled.at(-1) ?? [0, 0];
  const ringPlaces = ring.map((_, i): Place => [0, i / ring.length]);
  const labelEvery = Math.ceil(ring.length / MOST_LABELS);
  const leaves = forced[0] ?? route.length;
  const taught = (step: number) => !untaught.includes(step);
  const ringNames = ring
    .slice(0, 20)
    .map((words) => words.join(" "))
    .join("; ");
  const label = `Rail map. ${headline}, ${subline}. The ring has ${ring.length} states: ${ringNames}`;
  return (
    <svg class="railmap" viewBox="-192 -192 384 384" role="img" aria-label={label}>
      <radialGradient id="beam" gradientUnits="userSpaceOnUse" cx="0" cy="0" r="190">
        <stop offset="0" stop-opacity=".5" />
        <stop offset="1" stop-opacity="0" />
      </radialGradient>
      <path class="beam" d="M0 0L-30-188H30z" style={{ rotate: `${turn}turn` }} />
      <path class="rail" d={lines.map((line) => rails(line)).join("")} />
      <path class="sidings" d={stations(lines.flat())} />
      <circle class={closed ? "ring closed" : "ring"} r={radius(0)} />
      <path
        class="travelled"
        d={rails(travelled, (step) => step < leaves && !(closed && !travelled[step - 1]?.[0]))}
      />
      <path class="freed" d={rails(travelled, (step) => step >= leaves && taught(step))} />
      <path
        class="freed untaught"
        d={rails(travelled, (step) => step >= leaves && !taught(step))}
      />
      <path class="stops" d={stations(travelled)} />
      <path class="stations" d={stations(ringPlaces)} />
      <path class="stations inner" d={stations(ringPlaces)} />
      {travelled.map(([track, turn], step) => {
        const at = `translate(${point(radius(track), turn)})`;
        return (
          forced.includes(step) && (
            <path key={step} class="switch" d="M0-7 7 0 0 7-7 0z" transform={at} />
          )
        );
      })}
      {ring.map((words, i) => {
        const [x, y] = point(LABEL_RADIUS, i / ring.length);
        return (
          i % labelEvery === 0 && (
            <text key={i} class="name" y={y - 2}>
              <tspan x={x}>{bold(words.at(-2))}</tspan>
              <tspan x={x} dy="13">
                {bold(words.at(-1))}
              </tspan>
            </text>
          )
        );
      })}
      <Lighthouse />
      <text class="headline" y="-33">
        {headline}
      </text>
      <text class="subline" y="-19">
        {subline}
      </text>
      <g class="lamp" style={{ transform: `rotate(${turn}turn) translateY(${-radius(track)}px)` }}>
        <circle r="15" class="halo" />
        <circle r="7.5" />
      </g>
    </svg>
  );
}
