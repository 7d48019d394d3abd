import type { SlotProps } from "../slots";
import { writeLink } from "../state/link";
import type { Page } from "../state/page";
import { address, Copy } from "../widgets/copy";
import { togglePresenting } from "./presenter";

/** The link to this exact state, as a whole page or as the toy alone. */
export function plainAddress(page: Page, embed = false): string {
  return address(
    page,
    writeLink(page.spec.controls, { ...page.state, present: false, moment: 0, embed }),
  );
}

function embedCode(page: Page): string {
  const frame = document.createElement("iframe");
  const attributes = {
    src: plainAddress(page, true),
    title: document.title,
    width: "100%",
    height: "640",
    style: "border:0",
  };
  for (const [name, value] of Object.entries(attributes)) frame.setAttribute(name, value);
  return frame.outerHTML;
}

export function Sharing({ page }: SlotProps) {
  if (page.state.embed) {
    return (
      <a href={plainAddress(page)} target="_blank" rel="noopener">
        Open the whole page
      </a>
    );
  }
  return (
    <div class="buttons">
      <Copy label="Copy link" text={() => address(page)} />
      <Copy label="Copy embed code" text={() => embedCode(page)} />
      <button type="button" onClick={() => togglePresenting(page)}>
        Present
      </button>
      <button
        type="button"
        onClick={() => document.querySelector<HTMLDialogElement>("#keys")?.showModal()}
      >
        Keys
      </button>
    </div>
  );
}
