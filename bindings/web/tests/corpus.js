// Compares the page with the program on the real pictures of ../shared: as they are, and with the ends tapped.
// An argument is a pattern for the names of the pictures to take.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { distance, launch, ROOT, solve, visit } from "./harness.js";

const MOST_DIFFERENT = 2;
const VERDICTS = {
  solved: "solved",
  unsolvable: "noRoute",
  unsure: "unsure",
  "no-endpoints": "noEnds",
  "no-maze": "noMaze",
};

await using browser = await launch();
await using tab = await visit(browser, { viewport: { width: 1400, height: 1400 } });
const differences = { "as they are": 0, "with the ends tapped": 0 };
let count = 0;

function compare(mode, label, onPage, program) {
  const verdict = VERDICTS[program.reason ?? program.status];
  // An SVG is drawn larger on the page.
  const scale = (onPage.size ?? label.width) / label.width;
  const isMoved = (end, index) =>
    distance(
      end.map((along) => along / scale),
      [program.start, program.finish][index],
    ) >
    2 * label.corridor_px + 4;
  const hasOtherEnds = onPage.verdict === "solved" && verdict === "solved" && onPage.ends.some(isMoved);
  if (onPage.verdict === verdict && !hasOtherEnds) return;
  differences[mode]++;
  console.log(
    `${label.file}, ${mode}: page ${onPage.verdict}${hasOtherEnds ? " between other ends" : ""}, program ${verdict}`,
  );
}

async function outcome() {
  const isRefused = /^This /.test(await tab.verdict());
  const read = () => ({
    verdict: window.answer.verdict,
    ends: window.answer.ends,
    size: document.getElementById("world").offsetWidth,
  });
  return isRefused ? { verdict: "refused" } : tab.page.evaluate(read);
}

for (const set of ["corpus", "corpus-varied"]) {
  const folder = join(ROOT, "../shared", set);
  for (const label of JSON.parse(readFileSync(join(folder, "manifest.json")))) {
    if (!label.file.match(process.argv[2] ?? "")) continue;
    const path = join(folder, "images", label.file);
    await tab.choose(path);
    let onPage = await outcome();
    compare("as they are", label, onPage, solve(path));

    let ends = [label.start, label.finish];
    if (onPage.size) {
      const scale = onPage.size / label.width;
      await tab.page.getByRole("radio", { name: "Ends" }).check();
      for (const end of ends) await tab.tap(end.map((along) => (along + 0.5) * scale - 0.5));
      onPage = await outcome();
      const { start, finish } = await tab.page.evaluate(() => window.change);
      ends = [start, finish].map((end) => end.map((along) => Math.floor(along / scale)));
    }
    compare("with the ends tapped", label, onPage, solve(path, `--start=${ends[0]}`, `--finish=${ends[1]}`));
    count++;
  }
}
for (const [mode, different] of Object.entries(differences)) {
  console.log(`${mode}: ${different} of ${count} verdicts differ`);
  if (different > MOST_DIFFERENT || count === 0) process.exitCode = 1;
}
