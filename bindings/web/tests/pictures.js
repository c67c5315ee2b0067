// Inputs that the program does not generate.

import { crc32, deflateSync } from "node:zlib";

/** A file for the page's input. `pixel` gives RGBA. With `rows`, the picture stops short after so many. */
export function png(width, height, pixel, rows = height) {
  const word = (number) => Buffer.from(new Uint32Array([number]).buffer).reverse();
  const chunk = (name, ...parts) => {
    const body = Buffer.concat([Buffer.from(name), ...parts]);
    return Buffer.concat([word(body.length - 4), body, word(crc32(body))]);
  };
  const row = (_, y) => Buffer.from([0, ...Array.from({ length: width }, (_, x) => pixel(x, y)).flat()]);
  const buffer = Buffer.concat([
    Buffer.from("\x89PNG\r\n\x1a\n", "latin1"),
    chunk("IHDR", word(width), word(height), Buffer.from([8, 6, 0, 0, 0])),
    chunk("IDAT", deflateSync(Buffer.concat(Array.from({ length: rows }, row)))),
    chunk("IEND"),
  ]);
  return { name: "rooms.png", mimeType: "image/png", buffer };
}

export const ROOMS = { start: [50, 100], finish: [350, 100] };

/** Two rooms, with `openings` in the top wall. The rest are RGBA: `door` is of the line across their door. */
export function rooms({
  openings = [60, 300],
  wall = [0, 0, 0, 255],
  floor = [255, 255, 255, 255],
  door = floor,
} = {}) {
  return png(400, 200, (x, y) => {
    const isMiddle = Math.abs(x - 200) < 2;
    const isOuter =
      Math.min(x, y, 399 - x, 199 - y) < 4 && !(y < 4 && openings.some((at) => Math.abs(at - x) < 15));
    if (isOuter || (isMiddle && Math.abs(y - 100) > 15)) return wall;
    return isMiddle ? door : floor;
  });
}

/** The JPEG with a note that it is to be turned a quarter clockwise, as a phone held upright writes it. */
export function turned(jpeg) {
  const exif = "ffe10022457869660000" + "4d4d002a00000008" + "0001" + "011200030000000100060000" + "00000000";
  const buffer = Buffer.concat([jpeg.subarray(0, 2), Buffer.from(exif, "hex"), jpeg.subarray(2)]);
  return { name: "turned.jpg", mimeType: "image/jpeg", buffer };
}
