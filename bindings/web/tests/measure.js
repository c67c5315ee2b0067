// Times the page without WebGPU, from choosing a file to "Solved", and its longest pause between frames.
// Its arguments are pictures to time besides the generated ones.

import { basename } from "node:path";
import { generate, launch, visit } from "./harness.js";

const VISITS = 5;
const pictures = [
  generate("12mp-wide.jpg", "--photo --size 4000x3000 --corridor 100 --perspective 0.3").path,
  generate(
    "12mp-pencil.jpg",
    "--pencil --size 4032x3024 --corridor 70 --paper ruled --perspective 0.5 --shadow 0.3",
  ).path,
  generate("12mp-dense.jpg", "--photo --size 4000x3000 --corridor 10 --wall 4 --wobble 0").path,
  ...process.argv.slice(2),
];

/** It starts before the page's own listener does. */
function stopwatch() {
  const status = document.getElementById("status");
  window.timed = new Promise((resolve) => {
    const time = () => {
      const began = performance.now();
      let [before, pause] = [began, 0];
      const tick = () => {
        [before, pause] = [performance.now(), Math.max(pause, performance.now() - before)];
        if (status.dataset.tone === "busy") requestAnimationFrame(tick);
        else resolve({ time: before - began, pause, verdict: status.textContent });
      };
      requestAnimationFrame(tick);
    };
    addEventListener("change", time, { capture: true, once: true });
  });
}

for (const picture of pictures) {
  const runs = [];
  await using browser = await launch();
  for (let count = 0; count < VISITS; count++) {
    await using tab = await visit(browser, { screen: "phone" });
    // As long as a person takes to choose a file, at the least.
    await tab.page.waitForTimeout(1000);
    await tab.page.evaluate(stopwatch);
    await tab.choose(picture);
    runs.push(await tab.page.evaluate(() => window.timed));
  }
  const summary = (key) => {
    const sorted = runs.map((run) => Math.round(run[key])).sort((one, other) => one - other);
    return `best ${sorted[0]} ms, median ${sorted[VISITS >> 1]} ms`;
  };
  console.log(
    `${basename(picture)}: ${runs[0].verdict}; ${summary("time")}; longest pause: ${summary("pause")}`,
  );
}
