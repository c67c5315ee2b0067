// Draws the route and the strokes, at the stage's resolution.

import { context } from "./dom.js";
import type { Point, Stroke } from "./protocol.js";
import { clamp, type Viewport } from "./viewport.js";

const ROUTE = "#e20096";
const WALL = "#4a2882";
/** The share of the picture that the line may cover. */
const COVERAGE = 0.055;

export type Drawing = {
  /** Pairs of coordinates. */
  line: Float32Array;
  isGuess: boolean;
  strokes: Stroke[];
};

export function draw(canvas: HTMLCanvasElement, view: Viewport, { line, isGuess, strokes }: Drawing): void {
  canvas.width = Math.round(view.stage.width * devicePixelRatio);
  canvas.height = Math.round(view.stage.height * devicePixelRatio);
  const pen = context(canvas);
  pen.scale(devicePixelRatio, devicePixelRatio);
  pen.lineCap = pen.lineJoin = "round";
  const paint = (path: Path2D, colour: string, width: number): void => {
    [pen.strokeStyle, pen.lineWidth] = [colour, width];
    pen.stroke(path);
  };

  for (const { isWall, width, points } of strokes) {
    const { path } = trace(points.flat(), view);
    const shown = Math.max(width * view.scale, 2);
    paint(path, isWall ? "#fff" : WALL, shown + 2);
    paint(path, isWall ? WALL : "#fff", shown);
  }

  const { path, length } = trace(line, view);
  const fitting = ((COVERAGE * view.picture.width * view.picture.height) / length) * view.scale;
  const width = clamp(fitting, 1 / devicePixelRatio, 6);
  if (isGuess && width > 1.5) pen.setLineDash([2 * width, 2.5 * width]);
  if (width > 2) paint(path, "#fff", width + 2);
  paint(path, ROUTE, width);
}

/** The part of a line that shows, without the points that would not, and the whole line's length in pixels. */
function trace(line: ArrayLike<number>, view: Viewport): { path: Path2D; length: number } {
  const path = new Path2D();
  const { width, height } = view.stage;
  const sides = ([x, y]: Point): number =>
    Number(x < -width) |
    (Number(x > 2 * width) << 1) |
    (Number(y < -height) << 2) |
    (Number(y > 2 * height) << 3);
  const at = (index: number): Point => view.toStage([line[index] ?? 0, line[index + 1] ?? 0]);
  let [before, drawn, length, isDown] = [at(0), at(0), 0, false];
  for (let index = 0; index < line.length; index += 2) {
    const point = at(index);
    length += Math.abs(point[0] - before[0]) + Math.abs(point[1] - before[1]);
    const moved = Math.abs(point[0] - drawn[0]) + Math.abs(point[1] - drawn[1]);
    if (sides(point) & sides(before)) {
      isDown = false;
    } else if (!isDown || moved > 1.5 || index + 2 === line.length) {
      if (!isDown) path.moveTo(...before);
      path.lineTo(...point);
      [drawn, isDown] = [point, true];
    }
    before = point;
  }
  return { path, length: length / view.scale };
}
