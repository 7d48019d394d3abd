import type { Page } from "../state/page";
import type { State } from "../state/types";

interface Props {
  page: Page;
  label: string;
  chosen?: string;
  items: { label: string; set: State }[];
}

export function Presets({ page, label, items, chosen }: Props) {
  const holds = (values: State) =>
    Object.entries(values).every(([name, value]) => page.state[name] === value);
  return (
    <fieldset class="presets">
      <legend>{label}</legend>
      {items.map((item) => (
        <button
          type="button"
          key={item.label}
          dir="auto"
          aria-pressed={item.label === chosen || holds(item.set)}
          onClick={() => page.set(item.set)}
        >
          {item.label}
        </button>
      ))}
    </fieldset>
  );
}
