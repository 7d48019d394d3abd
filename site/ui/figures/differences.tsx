import type { Drawn } from "../slots";
import { HeadRow } from "./table";

export function Differences({ engines, rows }: Drawn<"differences">) {
  return (
    <figure class="table wordy">
      <table>
        <thead>
          <HeadRow names={["What differs", ...engines]} />
        </thead>
        <tbody>
          {rows.map(({ id, noun, values, is_cause }) => (
            <tr key={id} data-cause={is_cause ? id : undefined}>
              <th scope="row">
                {is_cause ? <span class="toned after">{noun} (a cause)</span> : noun}
              </th>
              {values.map((value, i) => (
                <td key={i}>{value}</td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </figure>
  );
}
