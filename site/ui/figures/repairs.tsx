import type { Drawn } from "../slots";
import { ControlField } from "../widgets/control";
import { said } from "../widgets/said";

export function Repairs({ page, note }: Drawn<"repairs">) {
  return (
    <div class="repairs">
      <ControlField page={page} name="repair" />
      <ControlField page={page} name="window" />
      <p class="note">{said(note)}</p>
    </div>
  );
}
