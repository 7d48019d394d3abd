import { useEffect } from "preact/hooks";
import type { State } from "../state/types";

interface Item {
  label: string;
  page: string;
  set: State;
}

const href = ({ page, set }: Item) =>
  `${page}.html#${new URLSearchParams(set as Record<string, string>)}`;

interface Props {
  label: string;
  items: Item[];
  /** The page's own links to these pages take the same fields. */
  steers?: boolean;
  /** Open in a new tab, since leaving would lose something that is never saved. */
  apart?: boolean;
}

export function Links({ label, items, steers, apart }: Props) {
  useEffect(() => {
    const steered = (steers ? [...document.querySelectorAll(":is(.masthead, .onward) a")] : []).map(
      (link) => {
        const plain = link.getAttribute("href") ?? "";
        const item = items.find(({ page }) => plain === `${page}.html`);
        if (item) link.setAttribute("href", href(item));
        return () => link.setAttribute("href", plain);
      },
    );
    return () => {
      for (const undo of steered) undo();
    };
  }, [items]);
  return (
    <div class="links">
      <p>{label}</p>
      <div class="buttons">
        {items.map((item) => (
          <a
            key={item.label}
            class="button"
            href={href(item)}
            target={apart ? "_blank" : undefined}
          >
            {item.label}
          </a>
        ))}
      </div>
    </div>
  );
}
