// The page's handle on Python. Jobs wait while it loads, and are sent again if it restarts.

import type { Files, FromHost, Job, Reply, Transport } from "./protocol";
import { inWorker, onMainThread } from "./transports";

/** Seconds of silence before Python counts as lost. Starting is slow on an old phone. */
const PATIENCE = { loading: 20, live: 10, failed: Number.POSITIVE_INFINITY };

interface Sent {
  lane: string;
  job: Job;
  take: (reply: Reply) => void;
}

export class Python {
  status: "loading" | "live" | "failed" = "loading";
  /** How much of the runtime has arrived, from 0 to 1. */
  share = 0;
  cause = "";
  onChange = () => {};
  /** A new Python remembers nothing that the old one had loaded. */
  onRestart = () => {};

  private transport?: Transport;
  private jobs = new Map<number, Sent>();
  private lastId = 0;
  private silence = 0;

  constructor(private files: Files) {
    setInterval(() => {
      this.silence += 1;
      if (this.silence > PATIENCE[this.status]) this.fail("it stopped answering");
    }, 1000);
  }

  start() {
    const retry = this.status === "failed";
    this.transport?.close();
    Object.assign(this, { status: "loading", share: 0, silence: 0 });
    try {
      const connect = OFFLINE ? onMainThread : inWorker;
      this.transport = connect(this.files.host, (message) => this.hear(message));
    } catch {
      return this.fail("this browser cannot run it");
    }
    this.transport.send({ type: "start", files: this.files, base: document.baseURI, retry });
    for (const [id, { lane, job }] of this.jobs)
      this.transport.send({ type: "run", lane, id, job });
    if (retry) this.onRestart();
    this.onChange();
  }

  run(lane: string, job: Job, take: Sent["take"]) {
    if (this.status !== "live") this.drop(lane);
    const id = ++this.lastId;
    this.jobs.set(id, { lane, job, take });
    this.transport?.send({ type: "run", lane, id, job });
  }

  drop(lane: string) {
    for (const [id, sent] of this.jobs) if (sent.lane === lane) this.jobs.delete(id);
    this.transport?.send({ type: "drop", lane });
  }

  private hear(message: FromHost) {
    this.silence = 0;
    if (message.type === "failed") return this.fail(message.cause);
    if (message.type === "reply") {
      const { id, json, done } = message;
      const sent = this.jobs.get(id);
      if (done) this.jobs.delete(id);
      return sent?.take({ ...JSON.parse(json || "{}"), done });
    }
    if (message.type === "live" && this.status === "live") return;
    this.status = message.type;
    this.share = message.type === "loading" ? message.share : 1;
    this.onChange();
  }

  private fail(cause: string) {
    this.status = "failed";
    this.cause = cause;
    this.onChange();
  }
}
