// Presenting: the toy alone, stepped through an episode's prepared moments by a clicker.

import { useEffect, useState } from "preact/hooks";
import type { SlotProps } from "../slots";
import { defaults } from "../state/link";
import type { Page } from "../state/page";
import { Icon } from "../widgets/icon";
import { Dialog, KeyList, QrCode, shortcuts } from "./dialogs";
import type { Guide } from "./guide";
import { plainAddress } from "./sharing";

const LAST = 99;

export function togglePresenting(page: Page) {
  const present = !page.state.present;
  if (!document.querySelector(".toy")) return;
  page.set({ present });
  scrollTo(0, 0);
  if (present) document.documentElement.requestFullscreen?.().catch(() => {});
  else if (document.fullscreenElement) document.exitFullscreen();
}

/** Moments count from 1. Past either end lies the neighbouring episode. */
function goTo(page: Page, moment: number) {
  const { moments = [] } = page.figure<Guide>("guide");
  const prepared = moments[moment - 1];
  if (prepared)
    return page.set({ ...defaults(page.spec.controls), ...prepared.set, present: true, moment });
  const episodes = [...document.querySelectorAll<HTMLAnchorElement>(".masthead nav a")];
  const here = episodes.findIndex((link) => link.hasAttribute("aria-current"));
  const next = episodes[moment < 1 ? here - 1 : here + 1];
  if (next)
    location.href = `${next.href}${next.hash ? "&" : "#"}present=1&moment=${moment < 1 ? LAST : 1}`;
}

function toggleDialog(id: string) {
  const dialog = document.querySelector<HTMLDialogElement>(`#${id}`);
  if (dialog?.open) dialog.close();
  else if (!document.querySelector("dialog[open]")) dialog?.showModal();
}

/** An episode's last moment shows its takeaway. */
function closingLine(): string {
  const takeaway = document.querySelector(".takeaway")?.lastChild?.textContent ?? "";
  return document.querySelector(".masthead nav a:last-child[aria-current]")
    ? `${takeaway} The end.`
    : takeaway;
}

export function Presenter({ page }: SlotProps) {
  const [link, setLink] = useState("");
  const { moments = [] } = page.figure<Guide>("guide");
  const moment = Number(page.state.moment);
  const { say, set = {} } = moments[moment - 1] ?? {};
  const untouched = Object.entries({
    ...defaults(page.spec.controls),
    ...set,
    present: true,
    moment,
  }).every(([name, value]) => page.state[name] === value);
  const step = (by: number) => goTo(page, Number(page.state.moment) + by);
  const showCode = () => {
    setLink(plainAddress(page));
    toggleDialog("qr");
  };

  useEffect(() => {
    const onKey = (event: KeyboardEvent) => {
      if (event.ctrlKey || event.metaKey || event.altKey) return;
      const typing = (event.target as Element).matches?.("textarea, select, input:not([type])");
      const dialog = document.querySelector<HTMLDialogElement>("dialog[open]");
      const clicker = (by: number) => () => (dialog ? dialog.close() : step(by));
      const actions: Record<string, (() => void) | false> = {
        ...(shortcuts.on &&
          !typing && {
            p: !dialog && (() => togglePresenting(page)),
            q: showCode,
            "?": () => toggleDialog("keys"),
          }),
        ...(page.state.present && {
          pagedown: clicker(1),
          pageup: clicker(-1),
          escape: !dialog && !page.word && (() => togglePresenting(page)),
        }),
      };
      const action = actions[event.key?.toLowerCase()];
      if (!action) return;
      event.preventDefault();
      action();
    };
    addEventListener("keydown", onKey, { capture: true });
  }, []);

  return (
    <>
      {page.state.present && (
        <div class={untouched && say?.endsWith("?") ? "presenter asking" : "presenter"}>
          <p role="status">
            {say === undefined
              ? moments.length > 0 && "Press Page Down to begin."
              : say || closingLine()}
          </p>
          <div class="buttons">
            {moments.length > 0 && (
              <span>
                {moment} / {moments.length}
              </span>
            )}
            <button type="button" aria-label="The moment before" onClick={() => step(-1)}>
              <Icon name="left" />
            </button>
            <button type="button" aria-label="The next moment" onClick={() => step(1)}>
              <Icon name="right" />
            </button>
            <button type="button" onClick={showCode}>
              QR
            </button>
            <button
              type="button"
              aria-label="Stop presenting"
              onClick={() => togglePresenting(page)}
            >
              <Icon name="close" />
            </button>
          </div>
        </div>
      )}
      <Dialog id="qr" title="Open this on your own device">
        {link && <QrCode link={link} />}
      </Dialog>
      <Dialog id="keys" title="Keys">
        <KeyList />
      </Dialog>
    </>
  );
}
