// Starting Pyodide from our own trimmed files, and calling into it.

import { type ParsedTarFileItem, parseTarGzip } from "nanotar";
import { loadPyodide, type PyodideAPI } from "pyodide";
import createPyodideModule from "pyodide/pyodide.asm.mjs";
import { info } from "pyodide/pyodide-lock.json";
import { DownloadError, download } from "./download";
import type { File, Files } from "./protocol";

const LIBRARY = "/lib/python3.14";
const MEMORY = "memory://runtime/";
const EMPTY_ZIP = new Uint8Array([0x50, 0x4b, 5, 6, ...new Uint8Array(18)]);

async function unpack(bytes: Promise<Uint8Array>): Promise<ParsedTarFileItem[]> {
  return parseTarGzip(await bytes).catch(() => {
    throw new DownloadError("a file arrived damaged");
  });
}

function write(FS: PyodideAPI["FS"], files: ParsedTarFileItem[]) {
  for (const { name, data } of files) {
    const path = `${LIBRARY}/${name}`;
    FS.mkdirTree(path.slice(0, path.lastIndexOf("/")));
    FS.writeFile(path, data ?? "");
  }
}

/** Pyodide insists on fetching its files, so answer those fetches from what we downloaded. */
async function boot(wasm: Uint8Array<ArrayBuffer>, core: Promise<ParsedTarFileItem[]>) {
  const realFetch = globalThis.fetch;
  globalThis.fetch = async (url, options) => {
    if (!String(url).startsWith(MEMORY)) return realFetch(url, options);
    const body = String(url).endsWith(".wasm") ? wasm : EMPTY_ZIP;
    return new Response(body, { headers: { "Content-Type": "application/wasm" } });
  };
  try {
    return await loadPyodide({
      indexURL: MEMORY,
      createPyodideModule,
      lockFileContents: JSON.stringify({ info, packages: {} }),
      env: { PYTHONPATH: LIBRARY },
      fsInit: async (FS) => write(FS, await core.catch(() => [])),
    });
  } finally {
    globalThis.fetch = realFetch;
  }
}

export class Runtime {
  private installed = new Set<string>();

  private constructor(
    readonly pyodide: PyodideAPI,
    private files: Files,
    readonly locate: (file: File) => File,
  ) {}

  static async start(files: Files, base: string, retry: boolean, report: (share: number) => void) {
    const locate = (file: File) => ({ ...file, url: new URL(file.url, base).href });
    let arrived = 0;
    const get = (file: File) =>
      download(locate(file), retry ? "reload" : "default", (bytes) => {
        arrived += bytes;
        report(arrived / (files.wasm.size + files.core.size));
      });
    const core = unpack(get(files.core));
    const [pyodide] = await Promise.all([get(files.wasm).then((wasm) => boot(wasm, core)), core]);
    pyodide.pyimport("playable.browser");
    // For the curious: pick this worker in the browser's console and try pyodide.runPython.
    Object.assign(globalThis, { pyodide });
    return new Runtime(pyodide, files, locate);
  }

  /** Add the Python that only this page needs. */
  async install(page: string) {
    const pack = this.files.packs[page];
    if (!pack || this.installed.has(page)) return;
    write(this.pyodide.FS, await unpack(download(this.locate(pack), "default")));
    this.pyodide.runPython("import importlib; importlib.invalidate_caches()");
    this.installed.add(page);
  }

  /** Step through a Python generator of JSON replies. */
  *replies(module: string, name: string, ...values: unknown[]): Generator<string> {
    const owner = this.pyodide.pyimport(module);
    const generator = owner[name](...values);
    try {
      for (let slice = generator.next(); !slice.done; slice = generator.next()) yield slice.value;
    } finally {
      generator.destroy();
      owner.destroy();
    }
  }
}
