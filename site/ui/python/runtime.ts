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

/**
 * Pyodide insists on fetching its own files, and hangs if its WebAssembly does not compile.
 * While it starts, answer those fetches from what we downloaded, and listen for that failure.
 */
function boot(wasm: Uint8Array<ArrayBuffer>, core: Promise<ParsedTarFileItem[]>) {
  const [{ fetch }, { instantiateStreaming }] = [globalThis, WebAssembly];
  const loading = new Promise<PyodideAPI>((resolve, reject) => {
    globalThis.fetch = async (url, options) =>
      String(url).startsWith(MEMORY) ? new Response(EMPTY_ZIP) : fetch(url, options);
    WebAssembly.instantiateStreaming = (_, imports) => {
      const compiling = WebAssembly.instantiate(wasm, imports);
      const cause = "a file arrived damaged, or this browser is too old for it";
      compiling.catch(() => reject(new DownloadError(cause)));
      return compiling;
    };
    loadPyodide({
      indexURL: MEMORY,
      createPyodideModule,
      lockFileContents: JSON.stringify({ info, packages: {} }),
      env: { PYTHONPATH: LIBRARY },
      // If the core never comes, the caller hears of it, and Python must not start without it.
      fsInit: async (FS) => write(FS, await core.catch(() => new Promise<never>(() => {}))),
    }).then(resolve, reject);
  });
  return loading.finally(() => {
    globalThis.fetch = fetch;
    WebAssembly.instantiateStreaming = instantiateStreaming;
  });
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
    const get = (file: File) =>
      download(locate(file), cache, (bytes) => {
        arrived += bytes;
        report(arrived / (files.wasm.size + files.core.size));
      });
    const core = unpack(get(files.core));
    const [pyodide] = await Promise.all([get(files.wasm).then((wasm) => boot(wasm, core)), core]);
    pyodide.pyimport("playable.browser");
    const runtime = new Runtime(pyodide, files, locate, cache);
    // For tests and for the curious: pick this worker in the console and try pyodide.runPython.
    Object.assign(globalThis, { pyodide, installPack: (page: string) => runtime.install(page) });
    return runtime;
  }

  /** Add the Python that only this page needs. */
  async install(page: string) {
    const pack = this.files.packs[page];
    if (pack && !this.installs.has(page)) {
      const installing = unpack(download(this.locate(pack), this.cache)).then((files) => {
        write(this.pyodide.FS, files);
        this.pyodide.runPython("import sys; sys.path_importer_cache.clear()");
      });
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
