import { useEffect } from "preact/hooks";
import type { Links as Shape } from "../shapes";
import type { Drawn } from "../slots";

export const href = ([, page, set]: Shape["items"][0]) =>
  `${page}.html#${new URLSearchParams(set as Record<string, string>)}`;

export function Links({ label, items, apart }: Drawn<"links">) {
  return (
    <div class="links">
      <p>{label}</p>
      <div class="buttons">
        {items.map((item) => (
          <a key={item[0]} class="button" href={href(item)} target={apart ? "_blank" : undefined}>
            {item[0]}
          </a>
        ))}
      </div>
    </div>
  );
}

/** Names the story in use, and keeps it when the visitor goes on to another episode. */
export function Tour({ page, title, links }: Drawn<"tour">) {
  useEffect(() => {
    const steered = [...document.querySelectorAll(":is(.masthead, .onward, #route) a")].map(
      (link) => {
        const plain = link.getAttribute("href") ?? "";
        const item = links.items.find(([, name]) => plain.startsWith(`${name}.html`));
        if (item) link.setAttribute("href", href(item));
        return () => link.setAttribute("href", plain);
      },
    );
    return () => {
      for (const undo of steered) undo();
    };
  }, [links]);
  return (
    <p class="notice">
      <span>
        Playing on: <bdi>{title}</bdi>
      </span>
      <button type="button" onClick={() => page.open("")}>
        Back to the lighthouse
      </button>
    </p>
  );
}
