// What the main page says of its work and its answer.

import { element, sentence, type Tone } from "./dom.js";
import type { Answer, Stage } from "./protocol.js";

const STAGES: Record<Stage, string> = {
  read: "Reading the picture",
  analyze: "Finding the walls",
  search: "Searching",
  write: "Drawing the route",
};

export function showProgress(stage: Stage | undefined, share?: number): void {
  const progress = element<HTMLProgressElement>("progress");
  element("detail").textContent = stage ? STAGES[stage] : "";
  progress.hidden = !stage;
  if (share === undefined) progress.removeAttribute("value");
  else progress.value = share;
}

export function verdict({ verdict, reason, doubts, ends }: Answer, isLive: boolean): [Tone, string] {
  if (verdict === "solved") return ["good", "Solved"];
  if (verdict === "failed") return ["bad", sentence(reason)];
  if (isLive) {
    if (verdict === "noMaze") return ["ask", "Point the camera at a maze."];
    const trouble = { noRoute: "No route", unsure: "Unsure", noEnds: "The ends were not found" }[verdict];
    return ["ask", `${trouble}. Keep a frame to correct it.`];
  }
  if (verdict === "noRoute") return ["bad", "No route. The ring shows where the barrier is weakest."];
  if (verdict === "unsure")
    return ["ask", `Unsure. Tap ${doubts.length > 1 ? "each" : "the"} ring to settle it.`];
  if (verdict === "noEnds") return ["ask", "The ends were not found. Tap the start, then the finish."];
  return ["ask", `No maze was found. ${ends ? "Try a closer photo." : "Tap its start, then its finish."}`];
}
