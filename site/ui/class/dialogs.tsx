// The two things that a key brings up: a QR code of this state, and the list of keys.

import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { encode } from "uqr";
import { recall, remember } from "../state/storage";

const KEYS = {
  P: "Present the toy alone, or stop",
  "Page Down": "While presenting: the next moment",
  "Page Up": "While presenting: the moment before",
  Q: "Show a QR code of this exact state",
  "?": "Show these keys",
  "← →": "In a text: open each word",
  Esc: "Close, or stop presenting",
};

export const shortcuts = { on: recall("shortcuts", true) };

export function Dialog({
  id,
  title,
  children,
}: {
  id: string;
  title: string;
  children: ComponentChildren;
}) {
  return (
    <dialog id={id} aria-label={title}>
      <h2>{title}</h2>
      {children}
      <button
        type="button"
        onClick={({ currentTarget }) => currentTarget.closest("dialog")?.close()}
      >
        Close
      </button>
    </dialog>
  );
}

export function KeyList() {
  const [on, setOn] = useState(shortcuts.on);
  const toggle = () => {
    shortcuts.on = !on;
    remember("shortcuts", !on);
    setOn(!on);
  };
  return (
    <>
      <dl>
        {Object.entries(KEYS).map(([key, does]) => (
          <div key={key}>
            <dt>
              <kbd>{key}</kbd>
            </dt>
            <dd>{does}</dd>
          </div>
        ))}
      </dl>
      <label class="switch-control">
        Use the keys P, Q and ?
        <input type="checkbox" checked={on} onChange={toggle} />
      </label>
    </>
  );
}

export function QrCode({ link }: { link: string }) {
  if (link.length > 2000) return <p>This link is too long for a QR code. Use “Copy link”.</p>;
  const { size, data } = encode(link, { border: 4 });
  const squares = data.flatMap((row, y) =>
    row.map((dark, x) => (dark ? `M${x} ${y}h1v1h-1z` : "")),
  );
  const local = /^(file:|http:\/\/(localhost|127\.))/.test(link);
  return (
    <>
      <svg
        class="qr"
        viewBox={`0 0 ${size} ${size}`}
        role="img"
        aria-label="QR code of the link below"
      >
        <path d={squares.join("")} />
      </svg>
      <p class="note">{link}</p>
      {local && (
        <p>
          This address works only on this computer. To reach phones, use the published site, or
          serve with --host.
        </p>
      )}
    </>
  );
}
