// Runs the library off the main thread, one request after another.

import { canSuspend, exchange } from "./host.js";
import load, { hasGpu, startGpu } from "./mazeflood.js";
import type { Adapter, Backend, Message, Request } from "./protocol.js";

/** In milliseconds. */
const BEFORE_WARMING_UP = 250;

let hasWorked = false;
const backend = self.name as Backend;
const loaded = load().then(({ serve }) => (canSuspend ? WebAssembly.promising(serve) : serve));
const adapter = loaded.then(start).catch((cause) => `WebGPU would not start: ${cause}`);
// Unless the GPU was asked for, the CPU does the work until it is ready.
let queue: Promise<unknown> = backend === "gpu" ? adapter : Promise.resolve();

async function start(): Promise<Adapter | string> {
  if (backend === "cpu") return "The CPU was asked for";
  const found = await navigator.gpu?.requestAdapter({ powerPreference: "high-performance" });
  if (!found) return "This browser offers no WebGPU adapter";
  if (!canSuspend) return "This browser's WebAssembly cannot wait for a GPU";
  const { vendor, architecture, description, isFallbackAdapter } = found.info;
  if (isFallbackAdapter && backend === "auto") return "This browser's WebGPU adapter is only software";
  await startGpu(backend === "gpu");
  postMessage({ is: "engine", hasGpu: true } satisfies Message);
  return { name: description || `${vendor} ${architecture}`.trim(), isSoftware: isFallbackAdapter };
}

async function answer(request: Request): Promise<Message> {
  const serve = await loaded;
  if (request.do === "adapter") return { is: "reply", value: await adapter, bytes: new ArrayBuffer() };
  const message = await exchange(request, serve);
  if (message.is !== "crash") postMessage({ is: "engine", hasGpu: hasGpu() } satisfies Message);
  return message;
}

// It uses the time that a person takes to choose a picture.
loaded.then((serve) =>
  setTimeout(() => {
    if (!hasWorked) queue = queue.then(() => exchange({ do: "warmUp" }, serve));
  }, BEFORE_WARMING_UP),
);

addEventListener("message", ({ data }: MessageEvent<Request>) => {
  hasWorked = true;
  queue = queue
    .then(() => answer(data))
    .catch((cause): Message => ({ is: "crash", message: `the solver would not load (${cause})` }))
    .then((message) => postMessage(message, { transfer: message.is === "reply" ? [message.bytes] : [] }));
});
