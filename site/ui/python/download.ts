// Fetching a file in chunks, and noticing when it is missing, stalled or cut short.

import type { File } from "./protocol";

const STALL_MS = 15_000;

export class DownloadError extends Error {}

export function addScript(url: string): Promise<unknown> {
  return new Promise((resolve, reject) => {
    const onerror = () => reject(new DownloadError("a file is missing; unpack the whole zip"));
    document.head.append(
      Object.assign(document.createElement("script"), { src: url, onload: resolve, onerror }),
    );
  });
}

/** A page opened from a file cannot fetch. Each file is a script that leaves its bytes here. */
async function* fromScript({ url }: File): AsyncGenerator<Uint8Array> {
  const shelf = globalThis as { embedded?: Record<string, string> };
  const name = url.slice(url.lastIndexOf("/") + 1);
  await addScript(`${url}.js`);
  const text = atob(shelf.embedded?.[name] ?? "");
  delete shelf.embedded?.[name];
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
  yield bytes;
}

export interface Options {
  cache: RequestCache;
  onBytes?: (count: number) => void;
  /** Gets a copy of the response as soon as it begins. */
  onResponse?: (response: Response) => void;
}

async function* fromNetwork(
  { url }: File,
  { cache, onResponse }: Options,
): AsyncGenerator<Uint8Array> {
  const abort = new AbortController();
  const patiently = <T>(work: Promise<T>) => {
    const timer = setTimeout(() => abort.abort(), STALL_MS);
    const explain = () => {
      throw new DownloadError(abort.signal.aborted ? "a download stalled" : "the network failed");
    };
    return work.catch(explain).finally(() => clearTimeout(timer));
  };
  let complete = false;
  try {
    const response = await patiently(fetch(url, { cache, signal: abort.signal }));
    if (response.ok) onResponse?.(response.clone());
    const reader = response.ok && response.body?.getReader();
    if (!reader) throw new DownloadError(`the server answered ${response.status} for a file`);
    while (!complete) {
      const { value, done } = await patiently(reader.read());
      complete = done;
      if (value) yield value;
    }
  } finally {
    if (!complete) abort.abort();
  }
}

export async function* chunks(file: File, options: Options) {
  let received = 0;
  const embedded = OFFLINE && file.url.startsWith("file:");
  for await (const chunk of embedded ? fromScript(file) : fromNetwork(file, options)) {
    received += chunk.length;
    if (received > file.size) break;
    options.onBytes?.(chunk.length);
    yield chunk;
  }
  if (received !== file.size) throw new DownloadError("a file arrived damaged or cut short");
}

export async function download(file: File, options: Options) {
  const bytes = new Uint8Array(file.size);
  let filled = 0;
  for await (const chunk of chunks(file, options)) {
    bytes.set(chunk, filled);
    filled += chunk.length;
  }
  return bytes;
}
