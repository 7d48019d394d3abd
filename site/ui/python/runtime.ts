// Starting Pyodide from our own trimmed files, and calling into it.

import { type ParsedTarFileItem, parseTarGzip } from "nanotar";
import { loadPyodide, type PyodideAPI } from "pyodide";
import createPyodideModule from "pyodide/pyodide.asm.mjs";
import { info } from "pyodide/pyodide-lock.json";
import { DownloadError, download, type Options } from "./download";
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

/** Compiles as the file arrives where the server's file type allows it, and otherwise after. */
async function compile(file: File, options: Options): Promise<WebAssembly.Module> {
  let early: Promise<WebAssembly.Module | undefined> | undefined;
  const onResponse = (response: Response) => {
    early = WebAssembly.compileStreaming(response).catch(() => undefined);
  };
  const bytes = await download(file, { ...options, onResponse });
  try {
    return (await early) ?? (await WebAssembly.compile(bytes));
  } catch {
    throw new DownloadError("a file arrived damaged, or this browser is too old for it");
  }
}

/** Pyodide insists on fetching its own files. While it starts, it is handed ours instead. */
async function boot(wasm: Promise<WebAssembly.Module>, core: Promise<ParsedTarFileItem[]>) {
  const [{ fetch }, { instantiateStreaming }] = [globalThis, WebAssembly];
  // If a file never comes, the caller hears of it, and Python must not start without it.
  const never = () => new Promise<never>(() => {});
  globalThis.fetch = async (url, options) =>
    String(url).startsWith(MEMORY) ? new Response(EMPTY_ZIP) : fetch(url, options);
  WebAssembly.instantiateStreaming = async (_, imports) => {
    const module = await wasm.catch(never);
    return { module, instance: await WebAssembly.instantiate(module, imports) };
  };
  const pyodide = await loadPyodide({
    indexURL: MEMORY,
    createPyodideModule,
    lockFileContents: JSON.stringify({ info, packages: {} }),
    env: { PYTHONPATH: LIBRARY },
    fsInit: async (FS) => {
      write(FS, await core.catch(never));
      // Nothing that is imported at start-up is garbage, so looking for it only costs time.
      FS.writeFile(`${LIBRARY}/sitecustomize.py`, "import gc; gc.disable()");
    },
  });
  globalThis.fetch = fetch;
  WebAssembly.instantiateStreaming = instantiateStreaming;
  pyodide.runPython("import gc, playable.browser; gc.freeze(); gc.enable()");
  return pyodide;
}

export class Runtime {
  private installs = new Map<string, Promise<void>>();

  private constructor(
    readonly pyodide: PyodideAPI,
    private files: Files,
    readonly locate: (file: File) => File,
    private cache: RequestCache,
  ) {}

  static async start(files: Files, base: string, retry: boolean, report: (share: number) => void) {
    const locate = (file: File) => ({ ...file, url: new URL(file.url, base).href });
    const cache = retry ? "reload" : "default";
    let arrived = 0;
    const onBytes = (count: number) => {
      arrived += count;
      report(arrived / (files.wasm.size + files.core.size));
    };
    const wasm = compile(locate(files.wasm), { cache, onBytes });
    const core = unpack(download(locate(files.core), { cache, onBytes }));
    const [pyodide] = await Promise.all([boot(wasm, core), wasm, core]);
    const runtime = new Runtime(pyodide, files, locate, cache);
    // For tests and for the curious: pick this worker in the console and try pyodide.runPython.
    Object.assign(globalThis, { pyodide, installPack: (page: string) => runtime.install(page) });
    return runtime;
  }

  /** Add the Python that only this page needs. */
  async install(page: string) {
    const pack = this.files.packs[page];
    if (pack && !this.installs.has(page)) {
      const installing = unpack(download(this.locate(pack), { cache: this.cache })).then(
        (files) => {
          write(this.pyodide.FS, files);
          this.pyodide.runPython("import sys; sys.path_importer_cache.clear()");
        },
      );
      this.installs.set(page, installing);
    }
    await this.installs.get(page);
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
