// What the visitor typed or tapped stays within reach when a preset, a link or a reload replaces it.

import { useEffect } from "preact/hooks";
import type { SlotProps } from "../slots";
import type { Page } from "../state/page";
import { recall, remember } from "../state/storage";
import type { State } from "../state/types";
import { t } from "../words";

/** Their values, and the link to the rest of the state that went with them. */
type Own = { values?: State; link?: string };

const FOLDER = LANGUAGE === "en" ? "" : `${LANGUAGE}/`; // each edition has its own story's words
const key = (page: Page, name: string) => `v1.typed ${FOLDER}${page.spec.page} ${name}`;
const life = (page: Page, name: string) =>
  page.control(name).private ? "memory" : "sessionStorage";

/** `values` are those of this control, and of any other without which it means something else. */
export function keepTyped(page: Page, name: string, values: State) {
  if (values[name]) remember(key(page, name), { values, link: page.fragment }, life(page, name));
}

export function BringBack({ page, name }: SlotProps) {
  const { values = {}, link = "" } = recall<Own>(key(page, name), {}, life(page, name));
  const isShown = Object.entries(values).every(([each, value]) => page.state[each] === value);
  useEffect(() => void (isShown && keepTyped(page, name, values)), [page.state]);
  const bringBack = () => {
    page.open(link);
    page.set(values);
  };
  return isShown ? null : (
    <button type="button" class="bring-back" onClick={bringBack}>
      {t("Bring back my own words")}
    </button>
  );
}
