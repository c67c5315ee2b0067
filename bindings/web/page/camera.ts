// The live view's frames.

import { create } from "./dom.js";
import { drift, SIDE, type Thumbnail } from "./drift.js";
import { encode } from "./picture.js";
import type { Point, Size } from "./protocol.js";

const COMPLAINTS: Record<string, string> = {
  NotAllowedError: "the camera was not allowed; allow it in the browser's settings, or choose a picture",
  NotFoundError: "no camera was found",
  NotReadableError: "the camera is in use by another program",
};

/** A frame, and how far the view has moved since, as shares of its sides. */
export type Moment = { thumbnail: Thumbnail; shift: Point };

export class Camera {
  /** The frames that are followed: the one whose answer is shown, and the one that is being solved. */
  shown: Moment | undefined;
  #solving: Moment | undefined;
  readonly #small = new OffscreenCanvas(SIDE, SIDE).getContext("2d");
  readonly video = create("video", { muted: true, playsInline: true, ariaLabel: "The camera's view" });
  readonly #stream: MediaStream;

  static async open(): Promise<Camera> {
    if (!navigator.mediaDevices) throw new Error("the live camera needs this page to be served over HTTPS");
    const video = { facingMode: "environment", width: { ideal: 1280 }, height: { ideal: 960 } };
    const stream = await navigator.mediaDevices.getUserMedia({ video }).catch((cause: Error) => {
      throw new Error(COMPLAINTS[cause.name] ?? `the camera would not start (${cause.message})`);
    });
    const camera = new Camera(stream);
    await camera.video.play();
    return camera;
  }

  private constructor(stream: MediaStream) {
    this.#stream = this.video.srcObject = stream;
  }

  /** It changes when a phone is turned. */
  get size(): Size {
    return { width: this.video.videoWidth, height: this.video.videoHeight };
  }

  get isOn(): boolean {
    return this.#stream.active;
  }

  /** Has `solve` work on the newest frame, which then counts as shown. */
  async solve<Reply>(solve: (frame: ImageBitmap) => Promise<Reply>): Promise<Reply | undefined> {
    const frame = await createImageBitmap(this.video);
    // A late frame must not take the place of whatever has been opened since.
    if (!this.isOn) return undefined;
    this.#solving = { thumbnail: this.#thumbnail(frame), shift: [0, 0] };
    const reply = await solve(frame);
    this.shown = this.#solving;
    return reply;
  }

  /** Calls `moved` at each new frame. */
  follow(moved: () => void): void {
    this.video.requestVideoFrameCallback(() => {
      if (!this.isOn) return;
      const now = this.#thumbnail(this.video);
      for (const moment of new Set([this.shown, this.#solving])) {
        if (moment) moment.shift = drift(moment.thumbnail, now, moment.shift);
      }
      moved();
      this.follow(moved);
    });
  }

  #thumbnail(frame: CanvasImageSource): Thumbnail {
    if (!this.#small) throw new Error("the browser gave no canvas");
    this.#small.imageSmoothingQuality = "medium";
    this.#small.drawImage(frame, 0, 0, SIDE, SIDE);
    return this.#small.getImageData(0, 0, SIDE, SIDE).data;
  }

  photo(): Promise<Blob> {
    return encode(this.size, "image/jpeg", (pen) => pen.drawImage(this.video, 0, 0));
  }

  close(): void {
    for (const track of this.#stream.getTracks()) track.stop();
  }
}
