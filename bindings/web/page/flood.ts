// Plays the automaton over the picture.

import { element, say } from "./dom.js";
import type { Engine } from "./engine.js";
import type { Stage } from "./stage.js";
import { showProgress } from "./status.js";

/** By their numbers in Parr's paper. */
const STATES: Record<number, string> = {
  99: "starting",
  1: "seeking",
  2: "retracing",
  3: "tidying",
  4: "tidying",
};
/** A hidden tab gets no frames, and the run should not leap when it is shown again. */
const LONGEST_FRAME_SECONDS = 0.2;
/** How long the last frame stays, in milliseconds. */
const LINGER = 700;

export class Flood {
  readonly #engine: Engine;
  readonly #stage: Stage;
  readonly #onEnd: () => void;
  #run: symbol | undefined;

  constructor(engine: Engine, stage: Stage, onEnd: () => void) {
    this.#engine = engine;
    this.#stage = stage;
    this.#onEnd = onEnd;
  }

  get isPlaying(): boolean {
    return this.#run !== undefined;
  }

  async play(): Promise<void> {
    const run = Symbol();
    this.#run = run;
    element("watch").ariaPressed = "true";
    say("busy", "Flooding from both ends…");
    try {
      let [restart, isFinal, before] = [true, false, performance.now()];
      while (!isFinal && run === this.#run) {
        const now = performance.now();
        const seconds = Math.min((now - before) / 1000, LONGEST_FRAME_SECONDS);
        const [frame] = await Promise.all([
          this.#engine.ask("flood", { seconds, restart }),
          new Promise(requestAnimationFrame),
        ]);
        if (run !== this.#run) return;
        const { generation, state } = frame.value;
        this.#stage.showFlood(frame);
        showProgress(undefined);
        element("detail").textContent =
          `Generation ${generation.toLocaleString("en")}, ${STATES[state] ?? "done"}`;
        [restart, isFinal, before] = [false, frame.value.isFinal, now];
      }
      await new Promise((resolve) => setTimeout(resolve, LINGER));
    } finally {
      if (run === this.#run) {
        this.stop();
        this.#onEnd();
      }
    }
  }

  stop(): void {
    this.#run = undefined;
    element("watch").ariaPressed = "false";
    this.#stage.showFlood(undefined);
  }
}
