// The benchmark page: each case on the CPU and on the GPU, turn about.

import { create, element, say, sentence } from "./dom.js";
import { Crash, Engine } from "./engine.js";
import type { Adapter } from "./protocol.js";

const RUNS = 5;
/** A side that has taken this long in all, in milliseconds, gets no more runs. */
const PATIENCE = 3000;

type Side = { label: string; onGpu: boolean; times: number[] };
type Row = { name: string; sides: Side[]; steps: number; agrees: boolean; failure?: string };

const engine = new Engine("gpu");
const [run, stop, copy] = [
  element<HTMLButtonElement>("run"),
  element("stop"),
  element<HTMLButtonElement>("copy"),
];

const best = ({ times }: Side): number => Math.min(...times);
const spent = ({ times }: Side): number => times.reduce((sum, time) => sum + time, 0);
const figure = (side: Side | undefined): string =>
  side?.times.length ? `${best(side).toLocaleString("en", { maximumSignificantDigits: 3 })} ms` : "–";
const verdict = ({ agrees, failure }: Row): string => failure ?? (agrees ? "agree" : "DIFFER");

function ratio({ sides: [cpu, gpu] }: Row): string {
  return cpu && gpu?.times.length ? `${(best(cpu) / best(gpu)).toPrecision(2)}×` : "–";
}

function named(adapter: Adapter | string): string {
  if (typeof adapter === "string") return `${adapter}, so only the CPU is timed.`;
  return `GPU: ${adapter.name || "unnamed"}${adapter.isSoftware ? " (software: its times say nothing about a GPU)" : ""}`;
}

async function measure(name: string, index: number, hasGpu: boolean): Promise<Row> {
  const sides = (hasGpu ? ["CPU", "GPU"] : ["CPU"]).map(
    (label): Side => ({ label, onGpu: label === "GPU", times: [] }),
  );
  const row: Row = { name, sides, steps: 0, agrees: true };
  try {
    for (let round = 0; round < RUNS; round++) {
      for (const side of sides.filter((side) => spent(side) < PATIENCE)) {
        const { milliseconds, steps, agrees } = (await engine.ask("time", { case: index, onGpu: side.onGpu }))
          .value;
        side.times.push(milliseconds);
        [row.steps, row.agrees] = [steps, row.agrees && agrees];
      }
    }
  } catch (cause) {
    if (cause instanceof Crash) throw cause;
    row.failure = sentence(cause);
  }
  return row;
}

/** A pair of bars. Each pair has its own scale, because the cases differ a thousandfold. */
function chart(row: Row): HTMLElement {
  const timed = row.sides.filter(({ times }) => times.length > 0);
  const bars = timed.map((side) => {
    const bar = create("span", { className: `bar ${side.onGpu ? "gpu" : "cpu"}` });
    bar.style.width = `${(100 * best(side)) / Math.max(...timed.map(best))}%`;
    return create(
      "div",
      {},
      create("span", {}, side.label),
      create("span", {}, bar),
      create("span", {}, figure(side)),
    );
  });
  const isSound = row.agrees && !row.failure;
  const note = create(
    "span",
    { className: isSound ? "good" : "bad" },
    row.failure ?? `Answers ${verdict(row)}`,
  );
  return create("li", {}, create("h2", {}, row.name, note), ...bars);
}

function report(adapter: Adapter | string, rows: Row[]): string {
  const line = (row: Row): string =>
    `| ${[row.name, row.steps, figure(row.sides[0]), figure(row.sides[1]), ratio(row), verdict(row)].join(" | ")} |`;
  const head = ["| case | steps | CPU | GPU | speed-up | answers |", "|---|---|---|---|---|---|"];
  return [`mazeflood in ${navigator.userAgent}`, named(adapter), "", ...head, ...rows.map(line)].join("\n");
}

async function measureAll(): Promise<void> {
  const rows: Row[] = [];
  element("chart").replaceChildren();
  const { value: adapter } = await engine.ask("adapter", {});
  const { value: names } = await engine.ask("cases", { isFull: element<HTMLInputElement>("full").checked });
  for (const [index, name] of names.entries()) {
    say("busy", `Timing ${index + 1} of ${names.length}: ${name}`);
    const row = await measure(name, index, typeof adapter !== "string");
    rows.push(row);
    element("chart").append(chart(row));
    element("report").textContent = report(adapter, rows);
    element("results").hidden = false;
  }
  const unsound = rows.filter(({ agrees, failure }) => !agrees || failure).length;
  if (unsound) say("bad", `Done, but ${unsound} of ${rows.length} cases failed or differ.`);
  else say("good", "Done. Every answer agrees.");
}

run.onclick = async () => {
  [run.hidden, stop.hidden] = [true, false];
  stop.focus();
  await measureAll().catch((cause) => say("bad", sentence(cause)));
  [run.hidden, stop.hidden] = [false, true];
  run.focus();
};
stop.onclick = () => engine.stop("stopped");
copy.onclick = async () => {
  getSelection()?.selectAllChildren(element("report"));
  try {
    await navigator.clipboard.writeText(element("report").textContent);
    say("good", "Copied.");
  } catch {
    say("ask", "The browser would not copy. The results are selected, so copy them yourself.");
  }
};
engine.ask("adapter", {}).then(
  ({ value }) => element("adapter").replaceChildren(named(value)),
  (cause) => say("bad", sentence(cause)),
);
