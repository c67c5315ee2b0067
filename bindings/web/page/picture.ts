// A file becomes pixels. The browser decodes it.

import type { Size } from "./protocol.js";

/** A 64 MP phone photo fits. It takes twelve bytes a pixel while it is opened. */
const MOST_PIXELS = 70e6;
/** No browser's canvas is narrower than this. */
const LONGEST_SIDE = 16_384;
const MOST_BYTES = 300e6;
/** An SVG is drawn at least this large, so that its hairlines show. */
const DRAWING_SIDE = 2048;
/** The markers of baseline, extended and progressive JPEG. */
const START_OF_FRAME = [0xc0, 0xc1, 0xc2];

export type Picture = { image: HTMLImageElement; bitmap: ImageBitmap; size: Size; isLossy: boolean };

export async function decode(file: Blob): Promise<Picture> {
  if (file.size === 0) throw new Error("this file is empty");
  if (file.size > MOST_BYTES) throw new Error(`this file is too large: the limit is ${MOST_BYTES / 1e6} MB`);
  const image = new Image();
  try {
    const size = await load(image, file);
    if (file.type === "image/svg+xml") return await decode(await rendered(image, size));
    checkSize(size);
    // The program ignores colour profiles too.
    const bitmap = await createImageBitmap(file, { colorSpaceConversion: "none" }).catch(() => {
      throw new Error("this picture is damaged or cut short; copy or save it again");
    });
    return { image, bitmap, size, isLossy: await isColourPhoto(file) };
  } finally {
    URL.revokeObjectURL(image.src);
  }
}

/** This reads only the header, so an oversized picture is refused before it takes memory. */
function load(image: HTMLImageElement, file: Blob): Promise<Size> {
  return new Promise((resolve, reject) => {
    image.onload = () => resolve({ width: image.naturalWidth, height: image.naturalHeight });
    image.onerror = () =>
      reject(new Error("this file is not a picture that this browser can open; try a JPEG or a PNG"));
    image.decoding = "async";
    image.src = URL.createObjectURL(file);
  });
}

function checkSize({ width, height }: Size): void {
  if (width * height > MOST_PIXELS || Math.max(width, height) > LONGEST_SIDE) {
    const limit = `${MOST_PIXELS / 1e6} megapixels and ${LONGEST_SIDE} pixels a side`;
    throw new Error(`this picture is too large: it is ${width} by ${height}, and the limit is ${limit}`);
  }
}

/** HEIC, AVIF or a JPEG with colour planes. The program reads a JPEG of one plane like any other grey picture. */
async function isColourPhoto(file: Blob): Promise<boolean> {
  const read = async (at: number): Promise<Uint8Array> =>
    new Uint8Array(await file.slice(at, at + 10).arrayBuffer());
  const head = String.fromCharCode(...(await read(0)));
  if (!head.startsWith("\xff\xd8")) return head.slice(4, 8) === "ftyp";
  for (let at = 2; ;) {
    const [lead, marker = 0, high = 0, low = 0, ...fields] = await read(at);
    if (lead !== 0xff) return true;
    if (START_OF_FRAME.includes(marker)) return fields[5] !== 1;
    at += 2 + 256 * high + low;
  }
}

function rendered(drawing: HTMLImageElement, { width, height }: Size): Promise<Blob> {
  const side = Math.max(width, height, 1);
  const zoom = side > 2 * DRAWING_SIDE ? (2 * DRAWING_SIDE) / side : Math.ceil(DRAWING_SIDE / side);
  const zoomed = (length: number): number => Math.ceil((length || side) * zoom);
  const size = { width: zoomed(width), height: zoomed(height) };
  return encode(size, "image/png", (pen) => pen.drawImage(drawing, 0, 0, size.width, size.height));
}

export function encode(
  { width, height }: Size,
  type: "image/png" | "image/jpeg",
  draw: (pen: OffscreenCanvasRenderingContext2D) => void,
): Promise<Blob> {
  const canvas = new OffscreenCanvas(width, height);
  const pen = canvas.getContext("2d");
  if (!pen) throw new Error("the browser gave no canvas");
  draw(pen);
  return canvas.convertToBlob({ type, quality: 0.92 });
}
