// The page's end of the worker.

import type { Backend, Calls, Message, Reply, Stage } from "./protocol.js";

/** The worker has ended, and with it whatever it held. */
export class Crash extends Error {}

export class Engine {
  onProgress: (stage: Stage, share: number | undefined) => void = () => {};
  onDevice: (hasGpu: boolean) => void = () => {};
  readonly #backend: Backend;
  #worker: Worker | undefined;
  /** Replies come in the order of their requests. */
  readonly #waiting: PromiseWithResolvers<Reply<unknown>>[] = [];

  constructor(backend: Backend) {
    this.#backend = backend;
    this.#worker = this.#start();
    navigator.serviceWorker?.register("service-worker.js");
  }

  get isIdle(): boolean {
    return this.#waiting.length === 0;
  }

  ask<Name extends keyof Calls>(name: Name, fields: Calls[Name][0]): Promise<Reply<Calls[Name][1]>> {
    const reply = Promise.withResolvers<Reply<unknown>>();
    this.#worker ??= this.#start();
    this.#worker.postMessage({ do: name, ...fields }, "bitmap" in fields ? [fields.bitmap] : []);
    this.#waiting.push(reply);
    return reply.promise as Promise<Reply<Calls[Name][1]>>;
  }

  /** Ends all work at once. The next request starts a new worker. */
  stop(reason: string): void {
    this.#worker?.terminate();
    this.#worker = undefined;
    for (const reply of this.#waiting.splice(0)) reply.reject(new Crash(reason));
  }

  #start(): Worker {
    const worker = new Worker("worker.js", { type: "module", name: this.#backend });
    worker.onerror = () => this.stop("the solver would not load");
    worker.onmessage = ({ data }: MessageEvent<Message>) => {
      if (data.is === "progress") this.onProgress(data.stage, data.share);
      else if (data.is === "engine") this.onDevice(data.hasGpu);
      else if (data.is === "reply") this.#waiting.shift()?.resolve(data);
      else if (data.is === "failure") this.#waiting.shift()?.reject(new Error(data.message));
      else this.stop(data.message);
    };
    return worker;
  }
}
