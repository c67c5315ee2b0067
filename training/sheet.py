"""Draws a contact sheet of generated pictures beside their labels: sheet.py OUT.png FIRST_SEED"""

import sys

import cv2
import numpy as np
from PIL import Image

from pictures.canvas import F32, Array, S, paint, rgb
from pictures.sample import seeded

LABELS = [
    (255, 255, 255),
    (220, 220, 220),
    (255, 255, 0),
    (0, 0, 0),
    (70, 70, 70),
    (200, 0, 200),
    (60, 100, 170),
    (90, 140, 200),
]


def tile(seed: int) -> Array:
    sample = seeded(seed)
    label = np.array(LABELS, F32)[sample.pixels[..., 3]]
    for channel, colour in enumerate((rgb(0, 255, 0), rgb(255, 0, 0))):
        paint(label, cv2.resize(sample.heat[..., channel], (S, S)) / 255 * sample.legible, colour)
    return np.pad(np.hstack([sample.pixels[..., :3], label.astype(np.uint8)]), ((2, 2), (2, 2), (0, 0)))


if __name__ == "__main__":
    rows = [np.hstack([tile(int(sys.argv[2]) + 4 * y + x) for x in range(4)]) for y in range(8)]
    Image.fromarray(np.vstack(rows)).save(sys.argv[1])
