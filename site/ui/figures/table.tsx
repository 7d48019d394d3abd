import type { Drawn } from "../slots";
import { Track } from "./bars";

function Content({ cell }: { cell: Drawn<"table">["rows"][0][0] }) {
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

export function HeadRow({ names }: { names: string[] }) {
  return (
    <tr>
      {names.map((name, i) => (
        <th key={i} scope="col">
          {name}
        </th>
      ))}
    </tr>
  );
}

export function Table({ title, head, rows, note, wordy }: Drawn<"table">) {
  return (
    <figure class={wordy ? "table wordy" : "table"}>
      {title && <figcaption>{title}</figcaption>}
      <table>
        <thead>
          <HeadRow names={head} />
        </thead>
        <tbody>
          {rows.map(([first = "", ...cells], row) => (
            <tr key={row}>
              <th scope="row">
                <Content cell={first} />
              </th>
              {cells.map((cell, i) => (
                <td
                  key={i}
                  class={typeof cell === "string" || "text" in cell ? undefined : "with-bar"}
                >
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
