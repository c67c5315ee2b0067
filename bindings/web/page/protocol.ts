// What the page and its worker say to each other. src/lib.rs has the other side's types.

/** In pixels of the upright picture. A whole number is a pixel's centre. */
export type Point = [x: number, y: number];
export type Size = { width: number; height: number };
export type Ends = [start: Point, finish: Point];
export type Stroke = { isWall: boolean; width: number; points: Point[] };
export type Doubt = { at: Point; why: string };

export type Change =
  | { kind: "ends"; start: Point; finish: Point; isFinal: boolean }
  | ({ kind: "stroke" } & Stroke)
  | { kind: "settle"; at: Point; isWall: boolean }
  | { kind: "undo" | "redo" };

export type Answer = {
  verdict: "solved" | "noRoute" | "unsure" | "noEnds" | "noMaze" | "failed";
  reason: string | null;
  ends: Ends | null;
  gap: [Point, Point] | null;
  doubts: Doubt[];
  candidates: Point[];
  strokes: Stroke[];
  canUndo: boolean;
  canRedo: boolean;
};

export type Frame = { size: Size; scale: number; generation: number; state: number; isFinal: boolean };
export type Timing = { milliseconds: number; steps: number; agrees: boolean };
export type Adapter = { name: string; isSoftware: boolean };
export type Backend = "auto" | "gpu" | "cpu";
export type Stage = "read" | "analyze" | "search" | "write";

/** Each request's fields, and the value of its reply. */
export type Calls = {
  open: [{ size: Size; isLossy: boolean; isLive?: boolean; bitmap: ImageBitmap }, Answer];
  change: [{ change: Change }, Answer];
  flood: [{ seconds: number; restart: boolean }, Frame];
  draw: [{ isLossy: boolean }, null];
  describe: [object, null];
  sample: [{ number: number }, Size];
  warmUp: [object, null];
  cases: [{ isFull: boolean }, string[]];
  time: [{ case: number; onGpu: boolean }, Timing];
  /** The adapter in use, or why there is none. */
  adapter: [object, Adapter | string];
};

export type Request = { [Name in keyof Calls]: { do: Name } & Calls[Name][0] }[keyof Calls];
export type Reply<Value> = { value: Value; bytes: ArrayBuffer };

export type Message =
  | { is: "progress"; stage: Stage; share: number | undefined }
  | { is: "engine"; hasGpu: boolean }
  | ({ is: "reply" } & Reply<unknown>)
  | { is: "failure" | "crash"; message: string };
