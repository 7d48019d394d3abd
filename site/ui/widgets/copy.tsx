import { useState } from "preact/hooks";
import type { Page } from "../state/page";
import { Icon } from "./icon";

export function address(page: Page, fragment = page.fragment): string {
  return location.href.split("#")[0] + (fragment && `#${fragment}`);
}

/** Where there is no clipboard, as on a plain-HTTP address, the text is shown ready to copy. */
export function Copy({ label, text }: { label: string; text: () => string | Promise<string> }) {
  const [copied, setCopied] = useState(false);
  const [byHand, setByHand] = useState("");
  const copy = async () => {
    const value = await text();
    try {
      await navigator.clipboard.writeText(value);
      setCopied(true);
      setTimeout(() => setCopied(false), 2000);
    } catch {
      setByHand(value);
    }
  };
  return (
    <span class="copy">
      <button type="button" onClick={copy}>
        <Icon name="copy" />
        {label}
      </button>
      <span role="status">{copied && "Copied"}</span>
      {byHand && <Selected text={byHand} onLeave={() => setByHand("")} />}
    </span>
  );
}

const select = (box: HTMLTextAreaElement | null) => {
  box?.focus();
  box?.select();
};

function Selected({ text, onLeave }: { text: string; onLeave: () => void }) {
  return <textarea readOnly aria-label="Copy this" value={text} ref={select} onBlur={onLeave} />;
}
