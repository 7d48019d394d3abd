import type { Tone } from "../state/types";
import { type Bar, Track } from "./bars";

type Cell = string | Bar | { text: string; tone: Tone };

interface Props {
  title: string;
  head: string[];
  rows: Cell[][];
  note?: string;
  /** Its cells are words, which wrap, and not numbers, which line up. */
  wordy?: boolean;
}

function Content({ cell }: { cell: Cell }) {
  if (typeof cell === "string") return cell;
  if ("text" in cell) return <span class={`toned ${cell.tone}`}>{cell.text}</span>;
  return (
    <span class={`cell-bar${cell.won ? " won" : ""}`}>
      <Track {...cell} />
      <span class="now">{cell.now}</span>
      <span class="unseen">, before {cell.was}</span>
    </span>
  );
}

export function Table({ title, head, rows, note, wordy }: Props) {
  return (
    <figure class={wordy ? "table wordy" : "table"}>
      {title && <figcaption>{title}</figcaption>}
      <table>
        <thead>
          <tr>
            {head.map((name, i) => (
              <th key={i} scope="col">
                {name}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map(([first = "", ...cells], row) => (
            <tr key={row}>
              <th scope="row">
                <Content cell={first} />
              </th>
              {cells.map((cell, i) => (
                <td key={i}>
                  <Content cell={cell} />
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
      {note && <p class="note">{note}</p>}
    </figure>
  );
}
