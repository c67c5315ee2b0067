// Turns gestures and keys on the stage into changes.

import { element, say, sentence } from "./dom.js";
import { type Drag, listen } from "./gestures.js";
import type { Change, Point, Stroke } from "./protocol.js";
import type { Stage } from "./stage.js";

type Tool = "move" | "ends" | "wall" | "erase";

/** A brush keeps its width on the screen, so zooming in makes it finer. In CSS pixels. */
const BRUSHES = { wall: 5, erase: 14 };
const ZOOM_KEYS: Record<string, number> = { "+": 1.5, "=": 1.5, "-": 1 / 1.5, "0": 0 };

export class Tools {
  /** Off while the picture is the camera's, or has no answer yet. */
  isEnabled = false;
  readonly #stage: Stage;
  readonly #submit: (change: Change) => void;
  readonly #choice = element<HTMLFormElement>("tools").elements.namedItem("tool") as RadioNodeList;
  /** A line that the keyboard has begun. */
  #keyed: Stroke | undefined;

  constructor(stage: Stage, submit: (change: Change) => void) {
    this.#stage = stage;
    this.#submit = submit;
    listen(stage.element, {
      press: (at, event) => this.#press(at, event),
      pinch: (factor, about, shift) => {
        stage.view.zoom(factor, about);
        stage.view.pan(...shift);
        stage.redraw();
      },
    });
    stage.element.addEventListener("keydown", (event) => this.#key(event));
    stage.element.addEventListener("keyup", ({ target, key }) => {
      if (this.#handle(target) >= 0 && key.startsWith("Arrow")) this.#submitEnds(true);
    });
    stage.rings.addEventListener("click", ({ target }) => this.#ring(target as HTMLButtonElement));
    for (const [id, key] of [
      ["zoom-in", "+"],
      ["zoom-out", "-"],
      ["fit", "0"],
    ] as const) {
      element(id).onclick = () => this.#zoom(key);
    }
  }

  get tool(): Tool {
    return this.#choice.value as Tool;
  }

  set tool(tool: Tool) {
    this.#choice.value = tool;
    this.abandon();
  }

  /** Drops whatever was begun and not finished. */
  abandon(): void {
    this.#erase(this.#keyed);
    this.#keyed = undefined;
    this.#stage.ends = this.tool === "ends" ? [] : [...(this.#stage.answer?.ends ?? [])];
  }

  #press(at: Point, { target, button }: PointerEvent): Drag {
    const [stage, { view }] = [this.#stage, this.#stage];
    const isEditing = this.isEnabled && button === 0;
    const index = this.#handle(target);
    const end = stage.ends[index];
    if (isEditing && end && stage.ends.length === 2) {
      // The handle keeps its place under the finger.
      const [x, y] = view.toStage(end);
      let hasMoved = false;
      const finish = (): void => void (hasMoved && this.#submitEnds(true));
      const move = (to: Point): void => {
        hasMoved = true;
        stage.ends[index] = view.toPicture([x + to[0] - at[0], y + to[1] - at[1]]);
        this.#submitEnds(false);
      };
      return { move, end: finish, cancel: finish };
    }
    const stroke = isEditing ? this.#sketch(view.toPicture(at)) : undefined;
    if (stroke) {
      const move = (to: Point): void => {
        stroke.points.push(view.toPicture(to));
        stage.redraw();
      };
      return {
        move,
        end: () => this.#submit({ kind: "stroke", ...stroke }),
        cancel: () => this.#erase(stroke),
      };
    }
    const isOnRing = stage.rings.contains(target as Node);
    return {
      move: (to, from) => {
        view.pan(to[0] - from[0], to[1] - from[1]);
        stage.redraw();
      },
      end: (isTap) => void (isTap && isEditing && !isOnRing && this.#placeEnd(view.toPicture(at))),
      cancel: () => {},
    };
  }

  #key(event: KeyboardEvent): void {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const [stage, { view }] = [this.#stage, this.#stage];
    const index = this.#handle(event.target);
    const nudged = view.nudged(stage.ends[index] ?? stage.cursor, event);
    if (event.key in ZOOM_KEYS) {
      this.#zoom(event.key);
    } else if (nudged) {
      view.reveal(nudged);
      element("whereabouts").textContent = view.describe(nudged);
      if (index < 0) stage.cursor = nudged;
      else stage.ends[index] = nudged;
      this.#keyed?.points.splice(1, 1, nudged);
      if (index >= 0) this.#submitEnds(false);
    } else if (["Enter", " "].includes(event.key) && event.target === stage.element && this.isEnabled) {
      this.#enter();
    } else {
      return;
    }
    event.preventDefault();
    stage.redraw();
  }

  #enter(): void {
    const begun = this.#keyed;
    this.#keyed = begun ? undefined : this.#sketch(this.#stage.cursor);
    if (begun) this.#submit({ kind: "stroke", ...begun });
    else if (this.#keyed) say("ask", "Move to the line's other end, and press Enter.");
    else this.#placeEnd(this.#stage.cursor);
  }

  #ring({ className, value }: HTMLButtonElement): void {
    const { doubts = [], candidates = [] } = (this.isEnabled && this.#stage.answer) || {};
    const [doubt, candidate] = [doubts[Number(value)], candidates[Number(value)]];
    if (className === "candidate" && candidate) this.#placeEnd(candidate);
    if (className !== "doubt" || !doubt) return;
    const dialog = element<HTMLDialogElement>("settle");
    element("why").textContent = sentence(doubt.why);
    for (const ring of this.#stage.rings.children) ring.ariaCurrent = `${ring.matches(`[value="${value}"]`)}`;
    dialog.returnValue = "";
    dialog.onclose = () => {
      for (const ring of this.#stage.rings.children) ring.ariaCurrent = null;
      const isWall = dialog.returnValue === "wall";
      if (dialog.returnValue) this.#submit({ kind: "settle", at: doubt.at, isWall });
    };
    // The question must not hide the place that it asks about.
    dialog.classList.toggle(
      "high",
      this.#stage.view.toStage(doubt.at)[1] > this.#stage.view.stage.height / 2,
    );
    dialog.showModal();
  }

  #zoom(key: string): void {
    const { view, cursor } = this.#stage;
    const isByKeyboard = this.#stage.element.matches(":focus-visible");
    view.zoom(ZOOM_KEYS[key] ?? 1, isByKeyboard ? view.toStage(cursor) : undefined);
    this.#stage.redraw();
  }

  #handle(target: EventTarget | null): number {
    return this.#stage.handles.indexOf(target as HTMLElement);
  }

  /** Begins a stroke, if the tool is a brush. */
  #sketch(at: Point): Stroke | undefined {
    const { tool } = this;
    if (tool !== "wall" && tool !== "erase") return undefined;
    const width = Math.max(Math.round(BRUSHES[tool] / this.#stage.view.scale), 1);
    const stroke = { isWall: tool === "wall", width, points: [at] };
    this.#stage.sketches.push(stroke);
    this.#stage.redraw();
    return stroke;
  }

  #erase(stroke: Stroke | undefined): void {
    this.#stage.sketches = this.#stage.sketches.filter((sketch) => sketch !== stroke);
    this.#stage.redraw();
  }

  #placeEnd(at: Point): void {
    if (this.tool !== "ends") return;
    this.#stage.redraw();
    if (this.#stage.ends.push(at) === 1) {
      say("ask", "Now tap the finish.");
    } else {
      this.#choice.value = "move";
      this.#submitEnds(true);
    }
  }

  #submitEnds(isFinal: boolean): void {
    const [start, finish] = this.#stage.ends;
    this.#stage.redraw();
    if (start && finish && this.isEnabled) this.#submit({ kind: "ends", start, finish, isFinal });
  }
}
