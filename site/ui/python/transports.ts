// Two ways to reach the Python host, behind one interface.

import { ROOT } from "../words";
import type { Delivery } from "./delivery";
import { addScript } from "./download";
import type { Listener, ToHost, Transport } from "./protocol";

async function hostScript(delivery: Delivery) {
  await delivery.fetch("host");
  return new Blob([await delivery.unpack("host")], { type: "text/javascript" });
}

/** A worker made from a blob obeys the page's Content-Security-Policy. One from a URL would not. */
export async function inWorker(delivery: Delivery, listen: Listener) {
  return connect(URL.createObjectURL(await hostScript(delivery)), listen);
}

/** One made from a data URL has no origin either, so the site's storage is closed to it. */
export async function inSandbox(delivery: Delivery, listen: Listener) {
  const reader = new FileReader();
  reader.readAsDataURL(await hostScript(delivery));
  await new Promise((read) => reader.addEventListener("load", read));
  return connect(String(reader.result), listen);
}

function connect(url: string, listen: Listener): Transport {
  const worker = new Worker(url, { type: "module" });
  worker.onmessage = ({ data }) => listen(data);
  worker.onerror = (event) => {
    event.preventDefault();
    listen({ type: "failed", fault: "crashed" });
  };
  return {
    send: (message) => worker.postMessage(message, "bytes" in message ? message.bytes : []),
    close: () => worker.terminate(),
  };
}

declare const startPythonHost: (listen: Listener) => (message: ToHost) => void;

/** A page opened from a file may not start a worker, so the offline copy runs Python itself. */
export async function onMainThread({ files }: Delivery, listen: Listener): Promise<Transport> {
  let open = true;
  await addScript(ROOT + files.script);
  return {
    send: startPythonHost((message) => open && listen(message)),
    close: () => {
      open = false;
    },
  };
}
