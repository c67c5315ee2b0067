// Which engine does the work, what happens when it fails, and the benchmark page.

import assert from "node:assert/strict";
import { globSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { generate, launch, ROOT, visit, WEBGPU } from "./harness.js";

const browser = await launch(WEBGPU);
after(() => browser.close());

/** Small, but enough for the net to go to a device. */
const photo = generate("grainy.jpg", "--pencil --size 400x400 --corridor 56 --noise 20");
const AS_HARDWARE = `Object.defineProperty(GPUAdapterInfo.prototype, "isFallbackAdapter", { value: false });`;

/** Counts dispatches, and runs `sabotage` at the third. */
const spy = (sabotage = "") => `
  const { requestDevice } = GPUAdapter.prototype;
  GPUAdapter.prototype.requestDevice = async function (wish) {
    return (self.device = await requestDevice.call(this, wish));
  };
  self.dispatches = 0;
  const { dispatchWorkgroups } = GPUComputePassEncoder.prototype;
  GPUComputePassEncoder.prototype.dispatchWorkgroups = function (...counts) {
    if (++self.dispatches === 3) { ${sabotage} }
    dispatchWorkgroups.apply(this, counts);
  };`;

async function solveWith(prelude, path, engineAtFirst) {
  await using tab = await visit(browser, { prelude, path });
  const engine = tab.page.locator("#engine");
  await engine.filter({ hasText: engineAtFirst }).waitFor();
  await tab.choose(photo.path);
  assert.equal(await tab.verdict(), "Solved");
  const dispatches = await tab.page.workers()[0].evaluate(() => self.dispatches);
  return {
    engine: await engine.textContent(),
    hasDispatched: dispatches > 0,
    line: (await tab.answer()).line,
  };
}

const onCpu = await solveWith(spy(), "?backend=cpu", "CPU");

for (const [name, prelude, path, atFirst, engine, hasDispatched] of [
  ["a hardware adapter is used unasked", AS_HARDWARE + spy(), "", "WebGPU", "WebGPU", true],
  ["a software adapter is not", spy(), "", "CPU", "CPU", false],
  [
    "a lost device leaves the work to the CPU",
    AS_HARDWARE + spy("device.destroy()"),
    "",
    "WebGPU",
    "CPU",
    true,
  ],
  ["so does one that was asked for", spy("device.destroy()"), "?backend=gpu", "WebGPU", "CPU", true],
  ["and a command that is refused", spy("counts[0] = 1e9"), "?backend=gpu", "WebGPU", "CPU", true],
  [
    "a browser that cannot suspend a call uses the CPU",
    `delete WebAssembly.Suspending; ${spy()}`,
    "?backend=gpu",
    "CPU",
    "CPU",
    false,
  ],
]) {
  test(`${name}, for the same route`, async () => {
    assert.deepEqual(await solveWith(prelude, path, atFirst), { ...onCpu, engine, hasDispatched });
  });
}

test("after a crash the page says so, and solves the next picture", async () => {
  const prelude = `
    const { getImageData } = OffscreenCanvasRenderingContext2D.prototype;
    OffscreenCanvasRenderingContext2D.prototype.getImageData = function (...area) {
      if (this.canvas.width === 333) throw new RangeError("out of memory");
      return getImageData.apply(this, area);
    };`;
  await using tab = await visit(browser, { prelude });
  await tab.choose(generate("fatal.png", "--size 333x240").path);
  assert.match(await tab.verdict(), /^The solver stopped/);
  await tab.choose(photo.path);
  assert.equal(await tab.verdict(), "Solved");
});

test("the browser, which is stricter than naga, accepts every kernel of a maze", async () => {
  await using tab = await visit(browser);
  const sources = globSync(join(ROOT, "src/**/*.rs")).map((file) => readFileSync(file, "utf8"));
  const calls = [...sources.join().matchAll(/Kernel =\s+kernel!\(("(?!viewer|robots)[^)]*")/g)];
  assert.ok(calls.length > 15);
  for (const [, names] of calls) {
    const parts = ["gpu/prelude", ...JSON.parse(`[${names}]`)];
    const code = parts.map((name) => readFileSync(join(ROOT, `shaders/${name}.wgsl`), "utf8")).join("");
    const complaints = await tab.page.evaluate(async (code) => {
      window.device ??= await (await navigator.gpu.requestAdapter()).requestDevice();
      const { messages } = await window.device.createShaderModule({ code }).getCompilationInfo();
      return messages.map(({ message }) => message);
    }, code);
    assert.deepEqual(complaints, [], names);
  }
});

async function benchmark(tab) {
  await tab.page.getByRole("checkbox").uncheck();
  await tab.button("Run").click();
  await tab.status.filter({ hasText: /^Done/ }).waitFor({ timeout: 600_000 });
  return tab.verdict();
}

test("the benchmark times both engines, which agree, and its results can be copied", async () => {
  await using tab = await visit(browser, {
    path: "benchmark.html",
    permissions: ["clipboard-read", "clipboard-write"],
  });
  assert.equal(await benchmark(tab), "Done. Every answer agrees.");
  await tab.photograph("desktop-benchmark");
  assert.equal(await tab.page.locator(".bar").count(), 8);
  await tab.button("Copy").click();
  await tab.status.filter({ hasText: "Copied" }).waitFor();
  const copied = await tab.page.evaluate(() => navigator.clipboard.readText());
  assert.match(copied, /software/);
  assert.equal(copied.match(/ ms \| .* ms \| .*× \| agree \|/g).length, 4);
});

test("the benchmark does not pass a GPU that does nothing", async () => {
  const prelude = "GPUComputePassEncoder.prototype.dispatchWorkgroups = () => {};";
  await using tab = await visit(browser, { screen: "phone", path: "benchmark.html", prelude });
  assert.equal(await benchmark(tab), "Done, but 4 of 4 cases failed or differ.");
  await tab.photograph("phone-benchmark");
});
