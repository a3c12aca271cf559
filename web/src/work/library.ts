// The library, behind a worker. Work cannot be interrupted from outside, so to cancel is to end the worker.

import wasmAddress from "../../generated/binding_bg.wasm?url";
import type { Message, Request, Result, Tasks } from "./protocol";

export class Cancelled extends Error {}

// Not every static host sends the type that compiling from a stream asks for.
export const compiled = fetch(wasmAddress)
  .then((response) => response.arrayBuffer())
  .then((bytes) => WebAssembly.compile(bytes));

interface Job {
  request: Request;
  resolve: (answer: unknown) => void;
  reject: (error: Error) => void;
}

export class Library {
  onProgress: (fraction: number) => void = () => {};
  onResult: (result: Result) => void = () => {};
  #worker: Worker | undefined;
  /** The first is in hand. */
  #jobs: Job[] = [];

  ask<T extends keyof Tasks>(task: T, request: Tasks[T][0]): Promise<Tasks[T][1]> {
    return new Promise((resolve, reject) => {
      this.#jobs.push({ request: { task, ...request } as Request, resolve: resolve as Job["resolve"], reject });
      if (this.#jobs.length === 1) this.#startNext();
    });
  }

  cancel(): void {
    if (this.#jobs.length > 0) this.#dismiss();
    for (const job of this.#jobs.splice(0)) job.reject(new Cancelled());
  }

  #dismiss(): void {
    this.#worker?.terminate();
    this.#worker = undefined;
  }

  #startNext(): void {
    const job = this.#jobs[0];
    if (!job) return;
    this.#worker ??= this.#hire();
    this.#worker.postMessage(job.request);
  }

  #hire(): Worker {
    const worker = new Worker(new URL("./worker.ts", import.meta.url), { type: "module" });
    worker.onmessage = (event: MessageEvent<Message>) => this.#receive(worker, event.data);
    worker.onerror = () => this.#receive(worker, { crash: "its worker did not start" });
    compiled.then(
      (module) => worker.postMessage(module),
      (error: unknown) => this.#receive(worker, { crash: String(error) }),
    );
    return worker;
  }

  #receive(worker: Worker, message: Message): void {
    if (worker !== this.#worker) return;
    if ("progress" in message) return this.onProgress(message.progress);
    if ("result" in message) return this.onResult(JSON.parse(message.result) as Result);
    const job = this.#jobs.shift();
    if ("crash" in message) this.#dismiss();
    if ("json" in message) job?.resolve(JSON.parse(message.json));
    else job?.reject(new Error("error" in message ? message.error : `the solver failed: ${message.crash}`));
    this.#startNext();
  }
}
