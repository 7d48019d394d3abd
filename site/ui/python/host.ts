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

export function startPythonHost(tell: Listener): (message: ToHost) => void {
  const pause = pauser();
  const newest = new Map<string, number>();
  const urgent = new Set<Promise<unknown>>();
  let runtime: Promise<Runtime>;
  let heartbeat: number | undefined;
  let failed = false;

  function fail(error: unknown) {
    failed = true;
    clearInterval(heartbeat);
    tell({ type: "failed", cause: error instanceof DownloadError ? error.message : "it crashed" });
  }

  async function run(lane: string, id: number, job: Job) {
    const wanted = async () => {
      await pause();
      while (job.background && urgent.size) await Promise.all(urgent).then(pause);
      return newest.get(lane) === id;
    };
    let json = "";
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
      console.error(error);
      json = JSON.stringify({ error: "Python could not work that out. Try other settings." });
    }
    tell({ type: "reply", id, json, done: true });
  }

  return (message) => {
    if (message.type === "start") {
      const { files, base, retry } = message;
      let told = -1;
      runtime = Runtime.start(files, base, retry, (share) => {
        // Even a trickle is news: the page takes silence for a stall.
        const due = share === 1 || performance.now() - told > 100;
        if (failed || !due) return;
        told = performance.now();
        tell({ type: "loading", share });
      });
      runtime.then(() => {
        tell({ type: "live" });
        heartbeat = setInterval(() => tell({ type: "live" }), 1000);
      }, fail);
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
