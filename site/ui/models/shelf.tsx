// The panel that loads a real model, and the button that stops it.

import { clear } from "idb-keyval";
import { useState } from "preact/hooks";
import type { SlotProps } from "../slots";
import { quietly } from "../state/storage";
import { FilePicker, Progress, useTask } from "../widgets/task";
import type { Source } from "./load";
import { weightStore } from "./store";

interface Shelf {
  loaded: boolean;
  files: Record<string, Exclude<Source, Blob>>;
  size: string;
  memory: string;
}

const NEEDED = /^(config\.json|tokenizer(_config)?\.json|model\.safetensors)$/;

export function ModelShelf({ page }: SlotProps) {
  const { loaded, files, size, memory } = page.figure<Shelf>("shelf");
  const task = useTask(page, "model");
  const load = (name: string, sources: unknown[][]) =>
    task.start({ name, sources: Object.fromEntries(sources) }, (succeeded) => {
      if (succeeded) page.discardReadyAnswers();
      page.askAgain();
    });
  const [cleared, setCleared] = useState(false);
  const name = String(page.state.model);
  const own = page.spec.files.models[name];
  const download = () => {
    const sources = Object.entries(files ?? {}).map(([file, pin]) => [
      file,
      { ...pin, ...own?.[file] },
    ]);
    setCleared(false);
    load(name, sources);
  };
  const pick = (picked: File[]) => {
    const top = picked.filter(
      (file) => NEEDED.test(file.name) && file.webkitRelativePath.split("/").length < 3,
    );
    page.set({ model: "folder" });
    load(
      "folder",
      top.map((file) => [file.name, file]),
    );
  };
  const forget = () => quietly(() => clear(weightStore())).then(() => setCleared(true));
  if (task.progress !== undefined) return <Progress label="Loading the model" task={task} />;
  return (
    <div class="stack">
      <div class="buttons">
        {files && !loaded && (
          <button type="button" class="primary" onClick={download}>
            {task.error ? "Try again" : "Load the model"} ({size})
          </button>
        )}
        <FilePicker label="Pick a model folder" folder onPick={pick} />
        <button type="button" onClick={forget}>
          Clear downloads
        </button>
      </div>
      <p class={task.error ? "problem" : "note"} role="status">
        {task.error ||
          (loaded && "The model is loaded, and runs on this device.") ||
          (files &&
            `It comes from ${own ? "this site" : "huggingface.co"}, and needs about ${memory} of memory.`) ||
          "Pick a folder with config.json, both tokenizer files and model.safetensors."}
        {cleared && " No downloaded model is kept on this device now."}
      </p>
    </div>
  );
}

export function StopButton({ page }: SlotProps) {
  if (!page.figure<Shelf>("shelf").loaded) return null;
  return (
    <button type="button" onClick={() => (page.busy ? page.stop() : page.askAgain())}>
      {page.busy ? "Stop" : "Run"}
    </button>
  );
}
