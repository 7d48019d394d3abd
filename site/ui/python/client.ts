// The visit's handle on Python. Jobs wait while it loads, and are sent again if it restarts.

import { signal } from "@preact/signals";
import { ROOT } from "../words";
import type { Delivery } from "./delivery";
import { DownloadError } from "./download";
import { FAULTS, type Fault } from "./faults";
import type { FromHost, Job, Reply, Transport } from "./protocol";
import { inSandbox, inWorker, onMainThread } from "./transports";

/** Seconds of silence before Python counts as lost. While it works it cannot speak at all. */
const PATIENCE = { idle: 10, working: 180 };
/** The limits on a learner's code. */
const SANDBOX = { seconds: 5, mostMemory: 400 * 2 ** 20 };
const TOO_SLOW = `Your code ran for ${SANDBOX.seconds} seconds with no answer, so it was stopped. Look for a loop that never ends.`;
const CRASHED =
  "Your code brought Python down, so it was started again. Look for something very deep or very large.";

interface Sent {
  lane: string;
  job: Job;
  take: (reply: Reply) => void;
}

export class Python {
  readonly status = signal<"loading" | "live" | "failed">("loading");
  fault: Fault = "crashed";
  /** A new Python remembers nothing that the old one had loaded. */
  onRestart = () => {};

  private transport?: Transport;
  private jobs = new Map<number, Sent>();
  private lastId = 0;
  private running = 0;
  private timer?: number;
  private started = false;
  private disposed = false;

  /** With `sandbox`, it runs a learner's code: in a worker with no origin, given these packs. */
  constructor(
    readonly delivery: Delivery,
    private sandbox?: string[],
  ) {
    for (const name of sandbox ?? []) delivery.pack(name);
  }

  /** Start, unless that has happened or the visitor has said not to. */
  wake() {
    if (!this.started && !this.delivery.isPaused.value) this.start();
  }

  async start() {
    if (this.status.value === "failed") this.onRestart();
    [this.started, this.status.value] = [true, "loading"];
    this.close();
    const { delivery, sandbox } = this;
    const files = sandbox ? { ...delivery.files, packs: {} } : delivery.files;
    try {
      // Each file is put to work while the next one arrives.
      const connect = sandbox ? inSandbox : OFFLINE ? onMainThread : inWorker;
      const transport = await connect(delivery, (message) => this.hear(message));
      const send = async (type: "wasm" | "core", names: string[]) =>
        transport.send({
          type,
          bytes: await Promise.all(names.map((name) => delivery.unpack(name))),
        });
      this.transport = transport;
      if (this.disposed) return this.close();
      transport.send({
        type: "start",
        files,
        base: new URL(ROOT, document.baseURI).href,
        mostMemory: sandbox && SANDBOX.mostMemory,
      });
      await delivery.fetch("wasm");
      const packs = ["core", ...(sandbox ?? [])];
      const rest = async () => {
        for (const name of packs) await delivery.fetch(name);
        await send("core", packs);
      };
      await Promise.all([send("wasm", ["wasm"]), rest()]);
      if (this.transport) this.expectWithin(PATIENCE.working);
    } catch (error) {
      this.started = this.status.peek() === "failed" || !delivery.isPaused.value;
      if (delivery.isPaused.value || this.status.peek() === "failed") return this.close();
      this.fail(error instanceof DownloadError ? error.fault : "browser");
    }
  }

  run(lane: string, job: Job, take: Sent["take"]) {
    const live = this.status.peek() === "live";
    if (!live) this.drop(lane);
    const id = ++this.lastId;
    this.jobs.set(id, { lane, job, take });
    if (live) this.transport?.send({ type: "run", lane, id, job });
  }

  drop(lane: string) {
    for (const [id, sent] of this.jobs) if (sent.lane === lane) this.jobs.delete(id);
    this.transport?.send({ type: "drop", lane });
  }

  /** Ends code that never pauses, which dropping its job cannot do. Other jobs are sent again. */
  interrupt(lane: string) {
    this.drop(lane);
    if (this.status.peek() === "live") this.start();
  }

  /** The page that asked for them has gone. */
  dropAll() {
    for (const { lane } of this.jobs.values()) this.drop(lane);
  }

  private hear(message: FromHost) {
    if (message.type === "failed") return this.lose(message.fault, CRASHED);
    if (message.type === "reply") {
      const { id, json, done } = message;
      const sent = this.jobs.get(id);
      if (done) this.jobs.delete(id);
      const reply = JSON.parse(json || "{}");
      return sent?.take({ error: FAULTS[reply.fault as Fault], ...reply, done });
    }
    this.running = message.job ?? this.running;
    const isRunningCode = this.sandbox && message.type === "working";
    this.expectWithin(isRunningCode ? SANDBOX.seconds : PATIENCE[message.type]);
    if (this.status.value === "live") return;
    for (const [id, { lane, job }] of this.jobs)
      this.transport?.send({ type: "run", lane, id, job });
    this.status.value = "live";
  }

  /** Counted in ticks, so that a laptop that was asleep does not wake to find the time gone. */
  private expectWithin(seconds: number) {
    clearTimeout(this.timer);
    const tick = () =>
      seconds > 1 ? this.expectWithin(seconds - 1) : this.lose("silent", TOO_SLOW);
    this.timer = setTimeout(tick, 1000);
  }

  /** In the sandbox it is the learner's code that is at fault. Tell them, and start afresh. */
  private lose(fault: Fault, error: string) {
    if (!this.sandbox || this.status.peek() !== "live") return this.fail(fault);
    const culprit = this.jobs.get(this.running);
    this.jobs.delete(this.running);
    this.start();
    culprit?.take({ error, done: true });
  }

  /** For good, even if it is still starting. */
  dispose() {
    this.disposed = true;
    this.close();
  }

  private close() {
    this.transport?.close();
    this.transport = undefined;
    clearTimeout(this.timer);
  }

  /** The worker is left as it is. If it speaks again after all, it is live again. */
  private fail(fault: Fault) {
    clearTimeout(this.timer);
    this.delivery.stop();
    this.fault = fault;
    this.status.value = "failed";
  }
}
