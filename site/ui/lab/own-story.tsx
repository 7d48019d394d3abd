// The visitor's own text: kept on the device as they gave it, and handed to Python when needed.

import { createStore, del, get, set } from "idb-keyval";
import { useEffect, useRef, useState } from "preact/hooks";
import type { SlotProps } from "../slots";
import type { Page } from "../state/page";
import { quietly } from "../state/storage";
import { Progress, useTask } from "../widgets/task";

export interface Kept {
  version: 1;
  name: string;
  bytes: Uint8Array;
  lines: boolean;
  /** The visitor's choice, or "" to let the reader decide. */
  encoding: string;
}

/** What Python says about how it read the text. */
interface Reading {
  notes: string[];
  encoding: string;
  rivals: Record<string, string>;
  /** The cleaned text, if it is short enough for a link. */
  text: string | null;
}

const KEY = "story";
const store = () => createStore("playable-texts", "texts");

export function useOwnStory(page: Page) {
  const task = useTask(page, "story");
  const [current, setCurrent] = useState<{ kept: Kept; reading: Reading; saved: boolean }>();
  const restoring = useRef(false);

  const fallBack = () =>
    page.askAgain(page.hasOwnStory || page.state.story !== "own" ? {} : { story: "lighthouse" });

  /** The old text is replaced only once the new one has been read. */
  const train = (kept: Kept, isNew = true) =>
    task.start({ ...kept }, async (view) => {
      if (view) {
        const saved =
          !isNew || Boolean(await quietly(() => set(KEY, kept, store()).then(() => true)));
        setCurrent({
          kept,
          reading: view.reading as unknown as Reading,
          saved: isNew ? saved : (current?.saved ?? true),
        });
        page.hasOwnStory = true;
        page.askAgain(isNew ? { story: "own", prompt: "", text: "", lines: false } : {});
      } else fallBack();
      restoring.current = false;
    });

  const needed = page.state.story === "own" && !page.hasOwnStory;
  useEffect(() => {
    if (!needed || restoring.current) return;
    restoring.current = true;
    quietly(async () => current?.kept ?? get<Kept>(KEY, store())).then((kept) => {
      if (kept?.version === 1) return train(kept, false);
      restoring.current = false;
      fallBack();
      task.setError("There is no text of yours on this device yet. Add one in the lab.");
    });
  }, [needed]);

  const forget = async () => {
    await quietly(() => del(KEY, store()));
    setCurrent(undefined);
    page.hasOwnStory = false;
    fallBack();
  };
  return { task, current, train, forget };
}

export function OwnStory({ page }: SlotProps) {
  const { task } = useOwnStory(page);
  if (task.progress !== undefined) return <Progress label="Reading your text" task={task} />;
  return task.error ? (
    <p class="notice" role="alert">
      {task.error}
    </p>
  ) : null;
}
