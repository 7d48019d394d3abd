// Two ways to reach the Python host, behind one interface.

import { addScript } from "./download";
import type { Listener, ToHost, Transport } from "./protocol";

export function inWorker(url: string, listen: Listener): Transport {
  const worker = new Worker(url, { type: "module" });
  worker.onmessage = ({ data }) => listen(data);
  worker.onerror = (event) => {
    event.preventDefault();
    listen({ type: "failed", cause: event.message ? "it crashed" : "its program did not arrive" });
  };
  return { send: (message) => worker.postMessage(message), close: () => worker.terminate() };
}

declare const startPythonHost: (listen: Listener) => (message: ToHost) => void;

/** A page opened from a file may not start a worker, so the offline copy runs Python itself. */
export function onMainThread(url: string, listen: Listener): Transport {
  let open = true;
  const host = addScript(url).then(() => startPythonHost((message) => open && listen(message)));
  const fail = (error: Error) => listen({ type: "failed", cause: error.message });
  return {
    send: (message) => void host.then((receive) => receive(message), fail),
    close: () => {
      open = false;
    },
  };
}
