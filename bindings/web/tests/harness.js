// A server for target/web, Chromium, and the program that makes the inputs.

import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import { extname, join } from "node:path";
import { chromium } from "playwright-core";

export const ROOT = join(import.meta.dirname, "../../..");
export const SITE = join(ROOT, "target/web");
export const OUT = join(ROOT, "target/web-tests");
const PROGRAM = process.env.MAZEFLOOD ?? join(ROOT, "target/release/mazeflood");
mkdirSync(OUT, { recursive: true });

export const SCREENS = {
  phone: { viewport: { width: 390, height: 760 }, deviceScaleFactor: 2, isMobile: true, hasTouch: true },
  desktop: { viewport: { width: 1280, height: 800 } },
};

/** A software adapter. */
export const WEBGPU = [
  "--enable-unsafe-webgpu",
  "--enable-features=Vulkan",
  "--use-angle=swiftshader",
  "--use-vulkan=swiftshader",
  "--use-webgpu-adapter=swiftshader",
];

const TYPES = {
  ".html": "text/html",
  ".js": "text/javascript",
  ".css": "text/css",
  ".svg": "image/svg+xml",
  ".wasm": "application/wasm",
  ".webmanifest": "application/manifest+json",
};

/** Writes a generated maze, and gives its path and true ends. */
export function generate(name, flags) {
  const path = join(OUT, name);
  return {
    ...JSON.parse(execFileSync(PROGRAM, ["generate", "--json", "-o", path, ...flags.split(" ")])),
    path,
  };
}

export function solve(path, ...flags) {
  return JSON.parse(spawnSync(PROGRAM, ["solve", path, "--json", ...flags], { maxBuffer: 1 << 30 }).stdout);
}

export function launch(flags = []) {
  const executablePath = process.env.CHROMIUM ?? execFileSync("which", ["chromium"]).toString().trim();
  const quiet = [
    "--disable-quic",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
  ];
  return chromium.launch({ executablePath, args: [...quiet, ...flags] });
}

/** With no special header, and under a folder, as on a shared host. `prelude` runs first in the worker. */
async function serve(prelude) {
  const server = createServer(({ url }, response) => {
    const name = new URL(url, "http://127.0.0.1").pathname.replace("/maze/", "") || "index.html";
    const send = (body) => response.writeHead(200, { "content-type": TYPES[extname(name)] }).end(body);
    try {
      const file = readFileSync(join(SITE, name));
      send(name === "host.js" ? `${prelude}\n${file}` : file);
    } catch {
      response.writeHead(404).end();
    }
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return server;
}

/** Notes what passes between the page and its worker. */
function eavesdrop() {
  window.Worker = class extends Worker {
    constructor(...settings) {
      super(...settings);
      this.addEventListener("message", ({ data }) => {
        if (data.value?.verdict) window.answer = { ...data.value, line: new Float32Array(data.bytes) };
      });
    }
    postMessage(request, transfer) {
      window.change = request.change;
      super.postMessage(request, transfer);
    }
  };
}

/** A visit by a new person. It ends by checking that nothing threw and that nothing was sent anywhere. */
export async function visit(browser, { screen = "desktop", path = "", prelude = "", ...settings } = {}) {
  const server = await serve(prelude);
  const home = `http://127.0.0.1:${server.address().port}/maze/`;
  const context = await browser.newContext({ ...SCREENS[screen], ...settings });
  context.setDefaultTimeout(120_000);
  const page = await context.newPage();
  const faults = [];
  context.on("request", (request) => {
    const isOwn = request.url().startsWith(home) || request.url().startsWith("blob:");
    if (!isOwn || request.method() !== "GET") faults.push(`${request.method()} ${request.url()}`);
  });
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
  await page.addInitScript(eavesdrop);
  await page.goto(home + path);

  const status = page.getByRole("status");
  const hangUp = () => server.close().closeAllConnections();
  const frame = () =>
    page.evaluate(() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))));
  return {
    page,
    status,
    hangUp,
    frame,
    button: (name) => page.getByRole("button", { name }),
    choose: (file) => page.locator("input[type=file]").setInputFiles(file),
    answer: () => page.evaluate(() => ({ ...window.answer, line: [...window.answer.line] })),
    photograph: (name) => frame().then(() => page.screenshot({ path: join(OUT, `${name}.png`) })),

    /** The status, once the page is no longer busy. */
    async verdict() {
      await page.locator('#status:not([data-tone="busy"])').waitFor();
      return status.textContent();
    },

    /** Where the picture's pixel is on the screen. */
    async place([x, y]) {
      await frame();
      return page.locator("#world").evaluate(
        (world, [x, y]) => {
          const { left, top, width } = world.getBoundingClientRect();
          const scale = width / world.offsetWidth;
          return [left + (x + 0.5) * scale, top + (y + 0.5) * scale];
        },
        [x, y],
      );
    },

    async tap(pixel) {
      const at = await this.place(pixel);
      await (screen === "phone" ? page.touchscreen.tap(...at) : page.mouse.click(...at));
    },

    /** Each finger goes in a line between two places on the screen. */
    async swipe(...fingers) {
      const along = (share) =>
        fingers.map(([from, to], id) => ({
          id,
          x: from[0] + (to[0] - from[0]) * share,
          y: from[1] + (to[1] - from[1]) * share,
        }));
      if (screen === "phone") {
        const session = await context.newCDPSession(page);
        const touch = (type, touchPoints) => session.send("Input.dispatchTouchEvent", { type, touchPoints });
        await touch("touchStart", along(0));
        for (let step = 1; step <= 6; step++) await touch("touchMove", along(step / 6));
        await touch("touchEnd", []);
      } else {
        await page.mouse.move(...fingers[0][0]);
        await page.mouse.down();
        await page.mouse.move(...fingers[0][1], { steps: 6 });
        await page.mouse.up();
      }
    },

    async drag(from, to) {
      await this.swipe([await this.place(from), await this.place(to)]);
    },

    async [Symbol.asyncDispose]() {
      await context.close();
      hangUp();
      assert.deepEqual(faults, []);
    },
  };
}

export function distance(one, other) {
  return Math.hypot(one[0] - other[0], one[1] - other[1]);
}

export function assertNear(points, expected, reach) {
  assert.ok(
    expected.every((point, index) => distance(point, points[index]) <= reach),
    `${JSON.stringify(points)} is not within ${reach} of ${JSON.stringify(expected)}`,
  );
}
