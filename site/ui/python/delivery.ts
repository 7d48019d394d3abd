// Python's three files on their way: one at a time, so that the pages' own files get through.

import { signal } from "@preact/signals";
import { ROOT } from "../words";
import { Pack } from "./download";
import type { File, Files } from "./protocol";

const SLOW_S = 90; // a longer wait is worth telling the visitor about
const SAMPLE_S = 4; // until then, the browser's own guess at the speed has to do

const { connection } = navigator as { connection?: { saveData?: boolean; downlink?: number } };

export class Delivery {
  /** How much has arrived, from 0 to 1. */
  readonly share = signal(0);
  /** Seconds to go, if the link is slow or the visitor saves data. */
  readonly wait = signal<number>();
  readonly isPaused = signal(false);
  size = 0;

  private packs: Record<string, Pack> = {};
  private abort = new AbortController();
  private since?: { time: number; received: number };

  constructor(readonly files: Files) {
    for (const name of ["host", "wasm", "core"]) this.pack(name);
    // Once a service worker holds the site, starting Python costs no data.
    if (connection?.saveData && !OFFLINE && !navigator.serviceWorker?.controller) {
      this.isPaused.value = true;
      this.wait.value = (this.size * 8) / ((connection.downlink || 1) * 1e6);
    }
  }

  /** One of the three, or a pack by its name. From now on it counts towards the progress. */
  pack(name: string): Pack {
    const file = ({ ...this.files, ...this.files.packs } as Record<string, unknown>)[name] as File;
    if (!this.packs[name]) this.size += file.size;
    this.packs[name] ??= new Pack({
      ...file,
      url: new URL(ROOT + file.url, document.baseURI).href,
    });
    return this.packs[name];
  }

  async fetch(name: string) {
    this.isPaused.value = false;
    this.report();
    await this.pack(name).fetch(() => this.report(), this.abort.signal);
  }

  unpack(name: string) {
    return this.pack(name).unpack();
  }

  pause() {
    this.isPaused.value = true;
    this.stop();
  }

  stop() {
    this.abort.abort();
    [this.abort, this.since] = [new AbortController(), undefined];
  }

  private report() {
    const received = Object.values(this.packs).reduce((sum, pack) => sum + pack.received, 0);
    const time = performance.now() / 1000;
    this.since ??= { time, received };
    const [seconds, bytes] = [time - this.since.time, received - this.since.received];
    const left = ((this.size - received) * seconds) / bytes;
    this.share.value = received / this.size;
    if (seconds > SAMPLE_S && bytes && (left > SLOW_S || this.wait.value)) this.wait.value = left;
  }
}
