// Fingers, a mouse and its wheel, as taps, drags and pinches.

import type { Point } from "./protocol.js";

/** A press that strays less than this is a tap, in CSS pixels. */
const SLOP = 8;

/** What one pointer does from press to release. Places are on the stage. */
export type Drag = {
  move(to: Point, from: Point): void;
  end(isTap: boolean): void;
  /** A second finger came down, or the browser took the gesture. */
  cancel(): void;
};

export type Gestures = {
  press(at: Point, event: PointerEvent): Drag;
  pinch(factor: number, about: Point, shift: Point): void;
};

function distance(one: Point, other: Point): number {
  return Math.hypot(one[0] - other[0], one[1] - other[1]);
}

export function listen(stage: HTMLElement, gestures: Gestures): void {
  const pointers = new Map<number, Point>();
  let single: { drag: Drag; origin: Point; isTap: boolean } | undefined;
  const place = ({ clientX, clientY }: MouseEvent): Point => {
    const { left, top } = stage.getBoundingClientRect();
    return [clientX - left, clientY - top];
  };

  stage.addEventListener("pointerdown", (event) => {
    const origin = place(event);
    pointers.set(event.pointerId, origin);
    single?.drag.cancel();
    single = pointers.size === 1 ? { drag: gestures.press(origin, event), origin, isTap: true } : undefined;
  });

  addEventListener("pointermove", (event) => {
    const from = pointers.get(event.pointerId);
    if (!from) return;
    const to = place(event);
    if (single?.isTap && distance(to, single.origin) < SLOP) return;
    pointers.set(event.pointerId, to);
    const other = [...pointers.values()].find((point) => point !== to);
    const shift: Point = [to[0] - from[0], to[1] - from[1]];
    if (single) {
      single.isTap = false;
      single.drag.move(to, from);
    } else if (other) {
      gestures.pinch(
        distance(to, other) / Math.max(distance(from, other), 1),
        [(from[0] + other[0]) / 2, (from[1] + other[1]) / 2],
        [shift[0] / 2, shift[1] / 2],
      );
    } else {
      gestures.pinch(1, to, shift);
    }
  });

  for (const type of ["pointerup", "pointercancel"] as const) {
    addEventListener(type, (event) => {
      if (!pointers.delete(event.pointerId)) return;
      if (type === "pointerup") single?.drag.end(single.isTap);
      else single?.drag.cancel();
      single = undefined;
    });
  }

  const turn = (event: WheelEvent): void => {
    event.preventDefault();
    // A touchpad's pinch arrives as a wheel with Ctrl, in far smaller steps.
    const rate = event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? (event.ctrlKey ? 0.01 : 0.002) : 0.06;
    gestures.pinch(Math.exp(-event.deltaY * rate), place(event), [0, 0]);
  };
  stage.addEventListener("wheel", turn, { passive: false });
}
