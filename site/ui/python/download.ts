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

async function* fromNetwork({ url }: File, cache: RequestCache): AsyncGenerator<Uint8Array> {
  const abort = new AbortController();
  const patiently = <T>(work: Promise<T>) => {
    const timer = setTimeout(() => abort.abort(), STALL_MS);
    const explain = () => {
      throw new DownloadError(abort.signal.aborted ? "a download stalled" : "the network failed");
    };
    return work.catch(explain).finally(() => clearTimeout(timer));
  };
  try {
    const response = await patiently(fetch(url, { cache, signal: abort.signal }));
    const reader = response.ok && response.body?.getReader();
    if (!reader) throw new DownloadError(`the server answered ${response.status} for a file`);
    for (;;) {
      const { value } = await patiently(reader.read());
      if (!value) return;
      yield value;
    }
  } finally {
    abort.abort();
  }
}

export async function* chunks(file: File, cache: RequestCache = "default") {
  let received = 0;
  const embedded = OFFLINE && file.url.startsWith("file:");
  for await (const chunk of embedded ? fromScript(file) : fromNetwork(file, cache)) {
    received += chunk.length;
    if (received > file.size) break;
    yield chunk;
  }
  if (received !== file.size) throw new DownloadError("a file arrived damaged or cut short");
}

export async function download(file: File, cache: RequestCache, count?: (bytes: number) => void) {
  const bytes = new Uint8Array(file.size);
  let filled = 0;
  for await (const chunk of chunks(file, cache)) {
    bytes.set(chunk, filled);
    filled += chunk.length;
    count?.(chunk.length);
  }
  return bytes;
}
