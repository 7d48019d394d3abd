// Runs jobs a slice at a time, so that the newest request always wins.

import { DownloadError } from "./download";
import type { Job, Listener, ToHost } from "./protocol";
import { Runtime } from "./runtime";
import { perform } from "./tasks";

/** Lets waiting messages in. A timer would do too, but browsers slow timers down. */
function pauser(): () => Promise<void> {
  const { port1, port2 } = new MessageChannel();
  const waiting: (() => void)[] = [];
  port1.onmessage = () => waiting.shift()?.();
  return () => new Promise((resume) => waiting.push(resume) && port2.postMessage(0));
}

/** Python then raises MemoryError, long before the browser would close the tab. */
function limitMemory(most: number) {
  const { grow } = WebAssembly.Memory.prototype;
  WebAssembly.Memory.prototype.grow = function (pages) {
    if (this.buffer.byteLength + pages * 2 ** 16 > most) throw new RangeError("Too much memory");
    return grow.call(this, pages);
  };
}

export function startPythonHost(listener: Listener): (message: ToHost) => void {
  const tell: Listener = (message) => failed || listener(message);
  const pause = pauser();
  const newest = new Map<string, number>();
  const urgent = new Set<Promise<unknown>>();
  let runtime: Promise<Runtime>;
  let running = 0;
  let failed = false;
  let sandboxed = false;
  const arrivals: Record<string, (bytes: ArrayBuffer[]) => void> = {};

  function fail(error: unknown) {
    if (!(error instanceof DownloadError)) console.warn(error);
    tell({ type: "failed", fault: error instanceof DownloadError ? error.fault : "crashed" });
    failed = true;
  }

  async function run(lane: string, id: number, job: Job) {
    const wanted = async () => {
      await pause();
      while (job.background && urgent.size) await Promise.all(urgent).then(pause);
      if (sandboxed) tell({ type: "working", job: id }); // whose fault it is, if this never ends
      return newest.get(lane) === id;
    };
    let json = "";
    if (!running++) tell({ type: "working" });
    try {
      const python = await runtime;
      if (await wanted()) {
        for await (const reply of perform(python, job)) {
          if (reply) tell({ type: "reply", id, json: reply, done: false });
          if (!(await wanted())) break;
        }
      }
    } catch (error) {
      if (!(error instanceof Error && error.name === "PythonError")) return fail(error);
      if (sandboxed) return fail(error); // the learner may have broken anything
      console.error(error);
      json = JSON.stringify({ fault: "unanswered" });
    }
    tell({ type: "reply", id, json, done: true });
    if (!--running) tell({ type: "idle" });
  }

  return (message) => {
    if (message.type === "start") {
      const arrival = (name: string) =>
        new Promise<ArrayBuffer[]>((take) => (arrivals[name] = take));
      sandboxed = Boolean(message.mostMemory);
      if (message.mostMemory) limitMemory(message.mostMemory);
      runtime = Runtime.start(message.files, message.base, arrival("wasm"), arrival("core"));
      const beat = () => tell({ type: running ? "working" : "idle" });
      runtime.then(() => {
        beat();
        setInterval(beat, 1000);
      }, fail);
    } else if ("bytes" in message) {
      arrivals[message.type]?.(message.bytes);
    } else if (message.type === "drop") {
      newest.delete(message.lane);
    } else {
      newest.set(message.lane, message.id);
      const work = run(message.lane, message.id, message.job);
      if (!message.job.background) urgent.add(work);
      work.then(() => urgent.delete(work));
    }
  };
}
