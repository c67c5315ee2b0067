// Shows a picture with its answer: the line, the ends, the doubts and the flood.

import { context, create, element } from "./dom.js";
import { draw } from "./overlay.js";
import type { Answer, Frame, Point, Reply, Size, Stroke } from "./protocol.js";
import { Viewport } from "./viewport.js";

export class Stage {
  readonly element = element("stage");
  readonly view = new Viewport();
  readonly handles = [element("start"), element("finish")] as const;
  readonly rings = element("rings");
  answer: Answer | undefined;
  /** Where the handles are, which may be ahead of the answer. */
  ends: Point[] = [];
  /** Strokes that the answer does not hold yet. */
  sketches: Stroke[] = [];
  /** The keyboard's place in the picture. */
  cursor: Point = [0, 0];
  #line = new Float32Array();
  #marks: [HTMLElement, Point][] = [];
  #isDue = false;
  readonly #world = element("world");
  readonly #flood = element<HTMLCanvasElement>("flood");

  constructor() {
    new ResizeObserver(() => {
      if (this.element.clientWidth === 0) return;
      this.view.resize({ width: this.element.clientWidth, height: this.element.clientHeight });
      this.redraw();
    }).observe(this.element);
  }

  showPicture(picture: HTMLElement, size: Size): void {
    element("picture").replaceChildren(picture);
    Object.assign(this.#world.style, { width: `${size.width}px`, height: `${size.height}px` });
    this.view.picture = size;
    this.view.fit();
    this.cursor = [size.width >> 1, size.height >> 1];
    this.sketches = [];
    this.shift([0, 0]);
    this.showAnswer(undefined);
  }

  showAnswer(reply: Reply<Answer> | undefined): void {
    this.answer = reply?.value;
    this.#line = new Float32Array(reply?.bytes ?? new ArrayBuffer());
    const { ends = null, doubts = [], candidates = [], gap = null } = this.answer ?? {};
    this.ends = [...(ends ?? [])];
    const ring = (className: string, ariaLabel: string, at: Point, value = ""): [HTMLElement, Point] => [
      create("button", { className, value, ariaLabel: `${ariaLabel}, ${this.view.describe(at)}` }),
      at,
    ];
    this.#marks = [
      ...doubts.map(({ at, why }, index) => ring("doubt", `Doubt: ${why}`, at, `${index}`)),
      ...candidates.map((at, index) => ring("candidate", "Possible end", at, `${index}`)),
    ];
    if (gap) {
      const [[x, y], [otherX, otherY]] = gap;
      const middle: Point = [(x + otherX) / 2, (y + otherY) / 2];
      const ariaLabel = `The barrier is weakest ${this.view.describe(middle)}`;
      this.#marks.push([create("span", { className: "gap", role: "img", ariaLabel }), middle]);
    }
    if (this.rings.contains(document.activeElement)) this.element.focus();
    this.rings.replaceChildren(...this.#marks.map(([mark]) => mark));
    this.redraw();
  }

  showFlood(reply: Reply<Frame> | undefined): void {
    if (this.#flood.hidden !== !reply) this.redraw();
    this.#flood.hidden = !reply;
    if (!reply) return;
    const { size, scale } = reply.value;
    Object.assign(this.#flood, size);
    Object.assign(this.#flood.style, {
      width: `${size.width * scale}px`,
      height: `${size.height * scale}px`,
    });
    context(this.#flood).putImageData(new ImageData(new Uint8ClampedArray(reply.bytes), size.width), 0, 0);
  }

  /** Moves the answer by these shares of the picture's sides. */
  shift([across, down]: Point): void {
    const { picture, scale } = this.view;
    element("answer").style.translate =
      `${across * picture.width * scale}px ${down * picture.height * scale}px`;
  }

  /** At most once a frame. */
  redraw(): void {
    if (this.#isDue) return;
    this.#isDue = true;
    requestAnimationFrame(() => {
      this.#isDue = false;
      this.#draw();
    });
  }

  #draw(): void {
    const { view } = this;
    const put = (mark: HTMLElement, at: Point): void => {
      const [x, y] = view.toStage(at);
      mark.style.translate = `${x}px ${y}px`;
    };
    this.#world.style.transform = `translate(${view.left}px, ${view.top}px) scale(${view.scale})`;
    this.element.classList.toggle("zoomed", view.isZoomed);
    this.#world.classList.toggle("enlarged", view.scale * devicePixelRatio > 2);
    for (const [index, handle] of this.handles.entries()) {
      const at = this.ends[index];
      handle.hidden = !at;
      handle.ariaLabel = `${index ? "Finish" : "Start"}, ${view.describe(at ?? [0, 0])}`;
      put(handle, at ?? [0, 0]);
    }
    for (const [mark, at] of this.#marks) put(mark, at);
    put(element("cursor"), this.cursor);
    draw(element("overlay"), view, {
      line: this.#flood.hidden ? this.#line : new Float32Array(),
      isGuess: this.answer?.verdict === "unsure",
      strokes: [...(this.answer?.strokes ?? []), ...this.sketches],
    });
  }
}
