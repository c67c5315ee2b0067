// The main page, as a person uses it: on a phone and on a desktop, with and without WebGPU.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { after, describe, test } from "node:test";
import { assertNear, distance, generate, launch, OUT, solve, visit, WEBGPU } from "./harness.js";
import { png, ROOMS, rooms } from "./pictures.js";

const photo = generate("photo.jpg", "--photo --size 480x400 --corridor 40 --perspective 0.3");
const ends = ({ start, finish }) => [start, finish];

for (const [engine, flags, path] of [
  ["CPU", [], ""],
  ["WebGPU", WEBGPU, "?backend=gpu"],
]) {
  const browser = await launch(flags);
  after(() => browser.close());

  for (const screen of ["phone", "desktop"]) {
    describe(`${screen}, ${engine}`, () => {
      const arrive = () => visit(browser, { screen, path });

      test("a photo is solved as the program solves it, and saved with its route", async () => {
        await using tab = await arrive();
        await tab.choose(photo.path);
        assert.equal(await tab.verdict(), "Solved");
        assertNear((await tab.answer()).ends, ends(solve(photo.path)), 3);
        await tab.photograph(`${screen}-${engine}-photo`);

        const [download] = await Promise.all([tab.page.waitForEvent("download"), tab.button("Save").click()]);
        assert.equal(download.suggestedFilename(), "photo.solved.jpg");
        await download.saveAs(join(OUT, "photo.solved.jpg"));
        const saved = await tab.page.evaluate(
          async (bytes) => {
            const bitmap = await createImageBitmap(new Blob([new Uint8Array(bytes)]));
            const pen = new OffscreenCanvas(bitmap.width, bitmap.height).getContext("2d");
            pen.drawImage(bitmap, 0, 0);
            const middle = 2 * (window.answer.line.length >> 2);
            const [red, green, blue] = pen.getImageData(
              ...window.answer.line.slice(middle, middle + 2),
              1,
              1,
            ).data;
            return {
              width: bitmap.width,
              height: bitmap.height,
              isMagenta: Math.min(red, blue) > green + 60,
            };
          },
          [...readFileSync(join(OUT, "photo.solved.jpg"))],
        );
        assert.deepEqual(saved, { width: 480, height: 400, isMagenta: true });
        assert.equal(await tab.page.locator("#engine").textContent(), engine);
      });

      test("ends that are not found take two taps", async () => {
        await using tab = await arrive();
        const maze = generate("unmarked.png", "--size 200x160 --ends unmarked");
        await tab.choose(maze.path);
        assert.match(await tab.verdict(), /Tap the start, then the finish/);
        await tab.tap(maze.start);
        assert.equal(await tab.verdict(), "Now tap the finish.");
        await tab.tap(maze.finish);
        assert.equal(await tab.verdict(), "Solved");
        assertNear((await tab.answer()).ends, ends(maze), 4);
      });

      test("ends are tapped and dragged, a doubt is settled, walls are drawn and erased, and all is undone", async () => {
        await using tab = await arrive();
        await tab.choose(rooms({ door: [175, 175, 175, 255] }));
        await tab.verdict();
        await tab.page.getByRole("radio", { name: "Ends" }).check();
        await tab.tap(ROOMS.start);
        await tab.tap(ROOMS.finish);
        assert.match(await tab.verdict(), /^Unsure/);

        const settle = async (choice, verdict) => {
          await tab.button(/^Doubt/).click();
          await tab.photograph(`${screen}-${engine}-doubt`);
          await tab.page.getByRole("dialog").getByRole("button", { name: choice }).click();
          await tab.status.filter({ hasText: verdict }).waitFor();
        };
        await settle("Wall", /^No route/);
        await tab.button("Undo").click();
        assert.match(await tab.verdict(), /^Unsure/);
        await settle("Passage", /^Solved$/);

        await tab.drag(ROOMS.finish, [300, 50]);
        assert.equal(await tab.verdict(), "Solved");
        assertNear((await tab.answer()).ends, [ROOMS.start, [300, 50]], 5);

        await tab.page.getByRole("radio", { name: "Wall" }).check();
        await tab.drag([120, 1], [120, 198]);
        assert.match(await tab.verdict(), /^No route/);
        await tab.page.getByRole("radio", { name: "Erase" }).check();
        await tab.drag([90, 170], [150, 170]);
        assert.equal(await tab.verdict(), "Solved");
        assert.ok((await tab.answer()).line.some((along, index) => index % 2 && along > 155));
        await tab.photograph(`${screen}-${engine}-corrected`);

        for (const [name, verdict] of [
          ["Undo", /^No route/],
          ["Undo", /^Solved/],
          ["Redo", /^No route/],
          ["Undo", /^Solved/],
          ["Undo", /^Solved/],
        ]) {
          await tab.button(name).click();
          assert.match(await tab.verdict(), verdict);
        }
        assertNear((await tab.answer()).ends, ends(ROOMS), 5);
        assert.equal(await tab.page.locator("#engine").textContent(), engine);
      });

      test("a bad or oversized file gets a plain message, and what was open stays", async () => {
        await using tab = await arrive();
        const file = (buffer) => ({ name: "maze.jpg", mimeType: "image/jpeg", buffer });
        await tab.choose(generate("drawing.png", "--size 300x240").path);
        assert.equal(await tab.verdict(), "Solved");
        for (const [bad, message] of [
          [file(Buffer.from("not a picture")), /^This file is not a picture/],
          [file(Buffer.alloc(0)), /^This file is empty/],
          [file(readFileSync(photo.path).subarray(0, 9000)), /^This picture is damaged or cut short/],
          [png(12_000, 9000, () => [0, 0, 0, 0], 1), /^This picture is too large: it is 12000 by 9000/],
        ]) {
          await tab.choose(bad);
          assert.match(await tab.verdict(), message);
        }
        await tab.button("Turns").click();
        await tab.page
          .getByRole("dialog")
          .getByText(/Start at .*Finish at/s)
          .waitFor();
      });

      test("the floods spread from both ends, and give way to the route", async () => {
        await using tab = await arrive();
        await tab.choose(generate("small.png", "--size 130x110 --corridor 16").path);
        await tab.verdict();
        await tab.button("Flood").click();
        for (const [red, green, blue] of [
          [1, 0, 0],
          [0, 0, 1],
          [1, 1, 0],
        ]) {
          await tab.page.waitForFunction(
            (wanted) => {
              const canvas = document.getElementById("flood");
              const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
              const isWanted = (_, at) =>
                at % 4 === 0 && wanted.every((bit, channel) => data[at + channel] > 165 === !!bit);
              return !canvas.hidden && data.some(isWanted);
            },
            [red, green, blue],
          );
        }
        assert.equal(await tab.verdict(), "Solved");
        assert.equal(await tab.page.locator("#engine").textContent(), engine);
      });

      test("both pages work offline after one visit", async () => {
        await using tab = await arrive();
        await tab.page.waitForFunction(() => navigator.serviceWorker.controller);
        tab.hangUp();
        await tab.page.reload();
        await tab.choose(generate("drawing.png", "--size 300x240").path);
        assert.equal(await tab.verdict(), "Solved");
        await tab.button("New maze").click();
        await tab.page.getByRole("link", { name: "Benchmark" }).click();
        await tab.page.getByText(engine === "CPU" ? "only the CPU is timed" : "GPU: ").waitFor();
      });

      if (engine !== "CPU") return;

      test("a sample is solved, and the view zooms about the gesture and pans", async () => {
        await using tab = await arrive();
        await tab.photograph(`${screen}-welcome`);
        await tab.button("Try a sample").click();
        assert.equal(await tab.verdict(), "Solved");
        await tab.photograph(`${screen}-sample`);
        const [middle, beside] = [
          [600, 600],
          [700, 600],
        ];
        const span = async () => distance(await tab.place(middle), await tab.place(beside));
        const [[x, y], fitted] = [await tab.place(middle), await span()];
        if (screen === "phone") {
          await tab.swipe(
            [
              [x - 30, y],
              [x - 90, y],
            ],
            [
              [x + 30, y],
              [x + 90, y],
            ],
          );
        } else {
          await tab.page.mouse.move(x, y);
          await tab.page.mouse.wheel(0, -550);
        }
        assert.equal(Math.round((await span()) / fitted), 3);
        assertNear([await tab.place(middle)], [[x, y]], 5);
        await tab.swipe([
          [x, y],
          [x + 60, y - 40],
        ]);
        assertNear([await tab.place(middle)], [[x + 60, y - 40]], 5);
        await tab.button("Show the whole picture").click();
        assert.equal(await span(), fitted);
      });
    });
  }
}
