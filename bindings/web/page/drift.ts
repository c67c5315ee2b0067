// How far the camera's view has moved since a frame, so that the route keeps up between two answers. Pure.

import type { Point } from "./protocol.js";

/** A small square copy of a frame. */
export type Thumbnail = Uint8ClampedArray;
export const SIDE = 96;
/** The most that the view is taken to move from one frame to the next, in a thumbnail's pixels. */
const REACH = 4;

/** The mean difference in green, where `then` overlaps `now` once it is shifted. */
function difference(then: Thumbnail, now: Thumbnail, across: number, down: number): number {
  let [sum, count] = [0, 0];
  for (let y = Math.max(0, -down); y < Math.min(SIDE, SIDE - down); y += 2) {
    for (let x = Math.max(0, -across); x < Math.min(SIDE, SIDE - across); x++, count++) {
      const at = 4 * (y * SIDE + x) + 1;
      sum += Math.abs((then[at] ?? 0) - (now[at + 4 * (down * SIDE + across)] ?? 0));
    }
  }
  return count ? sum / count : 255;
}

/** The shift from `then` to `now` as shares of the frame. A maze repeats itself, so it is sought near the last one. */
export function drift(then: Thumbnail, now: Thumbnail, last: Point): Point {
  const [nearX, nearY] = [Math.round(last[0] * SIDE), Math.round(last[1] * SIDE)];
  const cost = (x: number, y: number): number => difference(then, now, x, y);
  let best = { x: nearX, y: nearY, cost: cost(nearX, nearY) };
  for (let y = nearY - REACH; y <= nearY + REACH; y++) {
    for (let x = nearX - REACH; x <= nearX + REACH; x++) {
      const tried = { x, y, cost: cost(x, y) };
      if (tried.cost < best.cost) best = tried;
    }
  }
  // The tip of a V through the best cost and its neighbours'.
  const between = (before: number, after: number): number =>
    Math.min(before, after) > best.cost ? (before - after) / (2 * (Math.max(before, after) - best.cost)) : 0;
  const { x, y } = best;
  return [
    (x + between(cost(x - 1, y), cost(x + 1, y))) / SIDE,
    (y + between(cost(x, y - 1), cost(x, y + 1))) / SIDE,
  ];
}
