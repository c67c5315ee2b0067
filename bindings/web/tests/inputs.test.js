// Other ways in and out: files as people save them, dropping, pasting, sharing and the keyboard.

import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { gzipSync } from "node:zlib";
import { assertNear, generate, launch, SITE, visit } from "./harness.js";
import { rooms, turned } from "./pictures.js";

const browser = await launch();
after(() => browser.close());

test("the whole site is at most 3 MB compressed", () => {
  const bytes = readdirSync(SITE).reduce(
    (sum, name) => sum + gzipSync(readFileSync(join(SITE, name))).length,
    0,
  );
  console.log(`${bytes} bytes with gzip`);
  assert.ok(bytes <= 3e6);
});

test("every sample is solved", async () => {
  await using tab = await visit(browser);
  for (let count = 0; count < 6; count++) {
    await tab.button("Try a sample").click();
    assert.equal(await tab.verdict(), "Solved");
    await tab.button("New maze").click();
  }
});

test("each format that the browser opens gives the same ends, upright", async () => {
  await using tab = await visit(browser);
  let maze;
  for (const extension of ["png", "webp", "gif", "bmp", "jpg"]) {
    maze = generate(`format.${extension}`, "--size 403x301");
    await tab.choose(maze.path);
    assert.equal(await tab.verdict(), "Solved");
    assertNear((await tab.answer()).ends, [maze.start, maze.finish], 6);
  }
  await tab.choose(turned(readFileSync(maze.path)));
  assert.equal(await tab.verdict(), "Solved");
  assertNear(
    (await tab.answer()).ends,
    [maze.start, maze.finish].map(([x, y]) => [300 - y, x]),
    6,
  );
});

test("an SVG is drawn, and walls on a transparent ground may be black or white", async () => {
  await using tab = await visit(browser);
  const svg = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 40 40" fill="none" stroke="#000">
    <path d="M10 2h28v36M30 38H2V2M10 2v28M20 38V10M30 2v28"/></svg>`;
  await tab.choose({ name: "maze.svg", mimeType: "image/svg+xml", buffer: Buffer.from(svg) });
  assert.equal(await tab.verdict(), "Solved");
  for (const tone of [0, 255]) {
    await tab.choose(rooms({ wall: [tone, tone, tone, 255], floor: [0, 0, 0, 0] }));
    assert.equal(await tab.verdict(), "Solved");
    assertNear(
      (await tab.answer()).ends,
      [
        [60, 2],
        [300, 2],
      ],
      20,
    );
  }
});

test("a picture can be dropped or pasted, and shared", async () => {
  await using tab = await visit(browser);
  await tab.page.addInitScript(() => {
    navigator.canShare = () => true;
    navigator.share = async ({ files: [{ name, type }] }) =>
      Object.assign(window, { shared: { name, type } });
  });
  await tab.page.reload();
  for (const [type, seed] of [
    ["drop", 1],
    ["paste", 2],
  ]) {
    const maze = generate("handed.png", `--size ${300 * seed}x240`);
    await tab.page.evaluate(
      ([type, bytes]) => {
        const data = new DataTransfer();
        data.items.add(new File([new Uint8Array(bytes)], `${type}.png`));
        const Kind = type === "drop" ? DragEvent : ClipboardEvent;
        document.body.dispatchEvent(
          new Kind(type, { dataTransfer: data, clipboardData: data, bubbles: true }),
        );
      },
      [type, [...readFileSync(maze.path)]],
    );
    assert.equal(await tab.verdict(), "Solved");
    assertNear((await tab.answer()).ends, [maze.start, maze.finish], 6);
  }
  await tab.button("Share").click();
  const shared = await tab.page.waitForFunction(() => window.shared);
  assert.deepEqual(await shared.jsonValue(), { name: "paste.solved.png", type: "image/png" });
});

test("the keyboard alone opens a picture, places and moves its ends, and draws a wall", async () => {
  await using tab = await visit(browser);
  const press = async (key, times = 1) => {
    for (let count = 0; count < times; count++) await tab.page.keyboard.press(key);
  };
  const reach = async (selector, key) => {
    for (let count = 0; !(await tab.page.locator(`${selector}:focus`).count()); count++) {
      assert.ok(count < 20, `${selector} cannot be reached`);
      await press(key);
    }
  };
  const room = generate("room.png", "--size 400x200 --shape room --ends unmarked --margin 0");
  tab.page.on("filechooser", (chooser) => chooser.setFiles(room.path));
  await tab.frame();
  await press("Tab");
  await press("Enter");
  await tab.status.filter({ hasText: /Tap (the|its) start/ }).waitFor();
  await press("Shift+ArrowLeft", 8);
  await press("Enter");
  await press("Shift+ArrowRight", 16);
  await press("Enter");
  assert.equal(await tab.verdict(), "Solved");

  await press("Tab");
  await press("Shift+ArrowUp", 2);
  assert.equal(await tab.verdict(), "Solved");
  assert.match(await tab.page.locator(":focus").ariaSnapshot(), /button "Start, 2\d% across, 3\d% down"/);

  await reach("[name=tool]", "Tab");
  await press("ArrowRight", 2);
  await reach("#stage", "Shift+Tab");
  await press("Shift+ArrowLeft", 4);
  await press("Shift+ArrowUp", 9);
  await press("Enter");
  await press("Shift+ArrowDown", 17);
  await press("Enter");
  assert.match(await tab.verdict(), /^No route/);
  await tab.photograph("keyboard");
  await press("Control+z");
  assert.equal(await tab.verdict(), "Solved");
  // A screen reader would find nothing to call these.
  assert.doesNotMatch(
    await tab.page.locator("body").ariaSnapshot(),
    /- (button|radio|img|application)(:|$| \[)/m,
  );
});
