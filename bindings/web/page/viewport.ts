// Which part of the picture the stage shows. Pure.

import type { Point, Size } from "./protocol.js";

/** Room for the ends' handles around a fitted picture, in CSS pixels. */
const MARGIN = 14;
const LARGEST_SCALE = 48;

export function clamp(value: number, least: number, most: number): number {
  return Math.min(Math.max(value, least), most);
}

export class Viewport {
  picture: Size = { width: 1, height: 1 };
  stage: Size = { width: 1, height: 1 };
  /** CSS pixels along a pixel of the picture. */
  scale = 1;
  /** Where the picture's top left corner lies on the stage. */
  left = 0;
  top = 0;

  get #fittedScale(): number {
    const along = (side: keyof Size): number =>
      Math.max(this.stage[side] - 2 * MARGIN, 1) / this.picture[side];
    return Math.min(along("width"), along("height"));
  }

  get isZoomed(): boolean {
    return this.scale > 1.01 * this.#fittedScale;
  }

  fit(): void {
    this.zoom(0, [0, 0]);
  }

  resize(stage: Size): void {
    const { isZoomed } = this;
    this.stage = stage;
    this.zoom(isZoomed ? 1 : 0, [0, 0]);
  }

  /** Keeps the stage's point `about` still. */
  zoom(factor: number, about: Point = [this.stage.width / 2, this.stage.height / 2]): void {
    const least = this.#fittedScale;
    const change = clamp(this.scale * factor, least, Math.max(LARGEST_SCALE, least)) / this.scale;
    this.scale *= change;
    this.pan((about[0] - this.left) * (1 - change), (about[1] - this.top) * (1 - change));
  }

  /** A side that fits is centred, and one that does not covers the stage. */
  pan(across: number, down: number): void {
    const held = (place: number, side: keyof Size): number => {
      const spare = this.stage[side] - this.picture[side] * this.scale;
      return spare > 2 * MARGIN ? spare / 2 : clamp(place, spare - MARGIN, MARGIN);
    };
    [this.left, this.top] = [held(this.left + across, "width"), held(this.top + down, "height")];
  }

  /** Pans as little as shows the picture's point. */
  reveal(point: Point): void {
    const [x, y] = this.toStage(point);
    const inside = (place: number, side: number): number =>
      clamp(place, 4 * MARGIN, side - 4 * MARGIN) - place;
    this.pan(inside(x, this.stage.width), inside(y, this.stage.height));
  }

  toStage([x, y]: Point): Point {
    return [this.left + (x + 0.5) * this.scale, this.top + (y + 0.5) * this.scale];
  }

  /** The nearest pixel of the picture. */
  toPicture([x, y]: Point): Point {
    return [
      clamp(Math.floor((x - this.left) / this.scale), 0, this.picture.width - 1),
      clamp(Math.floor((y - this.top) / this.scale), 0, this.picture.height - 1),
    ];
  }

  /** Where an arrow key takes the picture's point, if it is one. */
  nudged([x, y]: Point, { key, shiftKey }: KeyboardEvent): Point | undefined {
    const across = Number(key === "ArrowRight") - Number(key === "ArrowLeft");
    const down = Number(key === "ArrowDown") - Number(key === "ArrowUp");
    const step = Math.max(Math.round((shiftKey ? 40 : 5) / this.scale), 1);
    return across || down ? this.toPicture(this.toStage([x + across * step, y + down * step])) : undefined;
  }

  describe([x, y]: Point): string {
    const share = (place: number, side: number): number => Math.round((100 * (place + 0.5)) / side);
    return `${share(x, this.picture.width)}% across, ${share(y, this.picture.height)}% down`;
  }
}
