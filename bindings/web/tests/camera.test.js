// The live view, on Chromium's fake camera.

import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { drift, SIDE } from "../page/drift.ts";
import { assertNear, generate, launch, OUT, visit, WEBGPU } from "./harness.js";

const SWAY = 40;
const maze = generate("filmed.png", "--size 320x240 --corridor 28");
const film = join(OUT, "film.mjpeg");

{
  // The maze sways from side to side on a white ground.
  await using browser = await launch();
  const frames = await (await browser.newPage()).evaluate(
    async ([bytes, sway]) => {
      const picture = await createImageBitmap(new Blob([new Uint8Array(bytes)]));
      const canvas = Object.assign(document.createElement("canvas"), { width: 480, height: 320 });
      const pen = canvas.getContext("2d");
      return Array.from({ length: 120 }, (_, frame) => {
        pen.fillStyle = "#fff";
        pen.fillRect(0, 0, 480, 320);
        pen.drawImage(picture, 80 + Math.round(sway * Math.sin((frame * Math.PI) / 60)), 40);
        return canvas.toDataURL("image/jpeg").split(",")[1];
      });
    },
    [[...readFileSync(maze.path)], SWAY],
  );
  writeFileSync(film, Buffer.concat(frames.map((frame) => Buffer.from(frame, "base64"))));
}

const CAMERA = ["--use-fake-device-for-media-stream", `--use-file-for-fake-video-capture=${film}`];

for (const [screen, flags, path] of [
  ["phone", [], ""],
  ["desktop", WEBGPU, "?backend=gpu"],
]) {
  test(`the route follows the camera, and a kept frame turns it off (${screen}${path})`, async () => {
    await using browser = await launch([...flags, ...CAMERA, "--use-fake-ui-for-media-stream"]);
    await using tab = await visit(browser, { screen, path });
    await tab.button("Live camera").click();
    await tab.status.filter({ hasText: /^Solved$/ }).waitFor();
    const stream = await tab.page.evaluateHandle(() => document.querySelector("video").srcObject);
    for (const side of [-1, 1]) {
      const [x, y] = await tab.place([maze.start[0] + 80 + side * SWAY, maze.start[1] + 40]);
      await tab.page.waitForFunction(
        ([x, y]) => {
          const { left, top, width } = document.getElementById("start").getBoundingClientRect();
          return Math.hypot(left + width / 2 - x, top + width / 2 - y) < 12;
        },
        [x, y],
      );
    }
    await tab.photograph(`${screen}-camera`);
    await tab.button("Keep this frame").click();
    await tab.page.locator("#save:enabled").waitFor();
    assert.equal(await tab.verdict(), "Solved");
    assert.equal(await stream.evaluate(({ active }) => active), false);
  });
}

test("a camera that is refused gets a plain message", async () => {
  await using browser = await launch([...CAMERA, "--deny-permission-prompts"]);
  await using tab = await visit(browser);
  await tab.button("Live camera").click();
  assert.match(await tab.verdict(), /^The camera was not allowed/);
});

test("drift is measured to a fraction of a pixel", () => {
  const view = (across, down) =>
    Uint8ClampedArray.from({ length: 4 * SIDE * SIDE }, (_, at) => {
      const [x, y] = [((at >> 2) % SIDE) - across, Math.floor((at >> 2) / SIDE) - down];
      return 128 + 60 * Math.sin(x / 3 + y / 11) + 60 * Math.sin(y / 4 - x / 17);
    });
  for (const [shift, last] of [
    [
      [0, 0],
      [0, 0],
    ],
    [
      [2.4, -3],
      [0, 0],
    ],
    [
      [-17.5, 9.3],
      [-15, 7],
    ],
  ]) {
    const found = drift(
      view(0, 0),
      view(...shift),
      last.map((along) => along / SIDE),
    );
    assertNear([found.map((share) => share * SIDE)], [shift], 0.35);
  }
});
