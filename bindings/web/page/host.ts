// What the WebAssembly module imports: src/host.rs declares these. They run in the worker.

import type { Message, Request, Stage } from "./protocol.js";

let current: Request | undefined;
let outcome: Message | undefined;
let woken = Promise.withResolvers<void>();
let reportedAt = 0;
let band: OffscreenCanvasRenderingContext2D | null = null;

/** Runs `serve` on one request, and gives what it sent. */
export async function exchange(request: Request, serve: () => unknown): Promise<Message> {
  [current, outcome] = [request, undefined];
  try {
    await serve();
    return outcome ?? { is: "crash", message: "the solver gave no reply" };
  } catch (cause) {
    // A panic has sent its message by now. Running out of memory sends none.
    const panic = outcome as Message | undefined;
    const message = `the solver stopped, perhaps for lack of memory (${cause})`;
    return { is: "crash", message: panic?.is === "failure" ? panic.message : message };
  } finally {
    if (request.do === "open") request.bitmap.close();
  }
}

export function request(): string {
  return JSON.stringify(current);
}

export function rows(top: number, count: number): Uint8ClampedArray {
  if (current?.do !== "open") throw new Error("no picture came with the request");
  const { width, height } = current.size;
  if (top === 0) {
    const settings = { alpha: !current.isLossy, willReadFrequently: true };
    band = new OffscreenCanvas(width, count).getContext("2d", settings);
  }
  if (!band) throw new Error("the browser gave no canvas");
  band.globalCompositeOperation = "copy";
  band.drawImage(current.bitmap, 0, -top, width, height);
  return band.getImageData(0, 0, width, count).data;
}

export function progress(stage: Stage, share: number | undefined): void {
  if (share !== undefined && performance.now() - reportedAt < 50) return;
  reportedAt = performance.now();
  postMessage({ is: "progress", stage, share } satisfies Message);
}

export function reply(json: string, bytes: Uint8Array): void {
  outcome = { is: "reply", value: JSON.parse(json), bytes: bytes.slice().buffer };
}

export function fail(message: string): void {
  outcome = { is: "failure", message };
}

export function wake(): void {
  woken.resolve();
}

async function untilWoken(): Promise<void> {
  await woken.promise;
  woken = Promise.withResolvers();
}

/** JavaScript Promise Integration. Without it no device is started, so nothing ever pauses. */
export const canSuspend = "Suspending" in WebAssembly;
export const pause: unknown = canSuspend ? new WebAssembly.Suspending(untilWoken) : untilWoken;
