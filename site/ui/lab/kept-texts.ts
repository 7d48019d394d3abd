// The visitor's texts, kept on the device as they gave them. A link names one by its hash.

import { createStore, getMany, setMany } from "idb-keyval";
import { askToPersist, quietly } from "../state/storage";

export interface Kept {
  version: 1;
  name: string;
  bytes: Uint8Array;
  lines: boolean;
  /** The one that it was read in, so that no later release guesses otherwise. "" until then. */
  encoding: string;
  /** Its name in links. It is given at the first reading, and never changes. */
  hash?: string;
}

const MOST_TEXTS = 10;
const THIS_TAB = "playable.v1.text";
const store = () => createStore("playable-texts", "texts");

async function newestFirst(): Promise<Kept[]> {
  const [newest, earlier = []] = await getMany(["story", "earlier"], store());
  // Pasted text is UTF-8, and was once stored without saying so.
  if (newest?.name === "your pasted text") newest.encoding ||= "utf-8";
  return [newest, ...earlier].filter((kept) => kept?.version === 1);
}

const save = ([story, ...earlier]: Kept[]) =>
  setMany(Object.entries({ story, earlier: earlier.slice(0, MOST_TEXTS - 1) }), store());

/** With no hash, the text that this tab last used, or else the newest. */
export const findText = (hash: string) =>
  quietly(async () => {
    const all = await newestFirst();
    const found = all.find((kept) => kept.hash === (hash || sessionStorage.getItem(THIS_TAB)));
    return hash ? found : (found ?? all[0]);
  });

/** A new text goes first. One that was stored already keeps its place. */
export const keepText = (kept: Kept & { hash: string }, before?: Kept) =>
  quietly(async () => {
    sessionStorage.setItem(THIS_TAB, kept.hash);
    const all = await newestFirst();
    if (before) await save(all.map((each) => (each.hash === before.hash ? kept : each)));
    else await save([kept, ...all.filter(({ hash }) => hash !== kept.hash)]);
    if (!before) askToPersist();
    return true;
  });

/** With its other readings, which share its bytes. Other texts may be in use in other tabs. */
export const forgetText = ({ bytes }: Kept) =>
  quietly(async () =>
    save((await newestFirst()).filter((each) => indexedDB.cmp(each.bytes, bytes) !== 0)),
  );
