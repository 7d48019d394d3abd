// Runs beside Python. It streams a model's files in, from the hub, the site or a picked folder.

import { Tokenizer } from "@huggingface/tokenizers";
import { del, get, set } from "idb-keyval";
import { chunks, DownloadError } from "../python/download";
import type { File } from "../python/protocol";
import type { Runtime } from "../python/runtime";
import { quietly } from "../state/storage";
import { weightStore } from "./store";

export type Source = Blob | (File & { sha256: string });

const ORDER = ["config.json", "tokenizer_config.json", "tokenizer.json", "model.safetensors"];
const SLICE = 1 << 20;

/** Python's refusal, already in the form of a reply. */
class Refusal extends Error {}

async function* slices(blob: Blob) {
  for (let start = 0; start < blob.size; start += SLICE) {
    yield new Uint8Array(await blob.slice(start, start + SLICE).arrayBuffer());
  }
}

async function tokenizerFrom(files: Map<string, Blob>) {
  const read = async (name: string) => JSON.parse((await files.get(name)?.text()) ?? "");
  const tokenizer = new Tokenizer(
    await read("tokenizer.json"),
    await read("tokenizer_config.json"),
  );
  // This library splits only ASCII digits, where the Python one splits those of every script.
  const steps = (tokenizer.pre_tokenizer as { tokenizers?: { pattern?: RegExp }[] })?.tokenizers;
  for (const step of steps ?? []) {
    if (step.pattern?.source === "[^\\d]+|\\d") step.pattern = /\P{N}+|\p{N}/gu;
  }
  const verbatim = { skip_special_tokens: false, clean_up_tokenization_spaces: false };
  return [
    (text: string) =>
      JSON.stringify(text ? tokenizer.encode(text, { add_special_tokens: false }).ids : []),
    (ids: string) => tokenizer.decode(JSON.parse(ids), verbatim),
    tokenizer.get_vocab(true).size,
  ];
}

async function* feed(python: Runtime, name: string, sources: Record<string, Source>) {
  const step = (...values: unknown[]) => {
    const [refusal] = python.replies("playable.models.session", "step", ...values);
    if (refusal) throw new Refusal(refusal);
  };
  const sizes = Object.entries(sources).map(([file, { size }]) => [file, size] as const);
  const total = sizes.reduce((sum, [, size]) => sum + size, 0);
  const files = new Map<string, Blob>();
  let done = 0;
  step("begin", name, JSON.stringify(Object.fromEntries(sizes)));
  for (const file of ORDER) {
    const source = sources[file] as Source;
    const key = source instanceof Blob ? "" : source.sha256;
    const held = key ? await quietly(() => get<Blob>(key, weightStore())) : (source as Blob);
    const parts: Blob[] = [];
    try {
      for await (const chunk of held
        ? slices(held)
        : chunks(python.locate(source as File), { cache: "no-store" })) {
        step("feed", file, chunk);
        if (!held) parts.push(new Blob([chunk as Uint8Array<ArrayBuffer>]));
        done += chunk.length;
        yield JSON.stringify({ progress: done / total });
      }
      step("close", file);
    } catch (error) {
      if (key && held) await quietly(() => del(key, weightStore()));
      throw error;
    }
    files.set(file, held ?? new Blob(parts));
    if (!held) await quietly(() => set(key, files.get(file), weightStore()));
  }
  const tokenizer = await tokenizerFrom(files).catch(() => {
    throw new Refusal(JSON.stringify({ error: "tokenizer.json is damaged. Get the file again." }));
  });
  step("finish", ...tokenizer);
}

export async function* loadModel(python: Runtime, { name, sources }: Record<string, unknown>) {
  try {
    yield* feed(python, String(name), sources as Record<string, Source>);
  } catch (error) {
    if (error instanceof Refusal) yield error.message;
    else if (error instanceof DownloadError || error instanceof DOMException) {
      yield JSON.stringify({ error: `The model did not arrive: ${error.message}. Try again.` });
    } else throw error;
  }
}
