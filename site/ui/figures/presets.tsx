import type { Page } from "../state/page";
import type { State } from "../state/types";

interface Props {
  page: Page;
  label: string;
  items: { label: string; set: State }[];
}

export function Presets({ page, label, items }: Props) {
  return (
    <fieldset class="presets">
      <legend>{label}</legend>
      {items.map((item) => (
        <button type="button" key={item.label} dir="auto" onClick={() => page.set(item.set)}>
          {item.label}
        </button>
      ))}
    </fieldset>
  );
}
