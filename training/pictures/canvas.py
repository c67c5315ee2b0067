"""Sizes, dice, noise, colours and strokes."""

import functools
import math
import random
from collections.abc import Callable
from random import choice, gauss, randint, uniform
from typing import Any

import cv2
import numpy as np
from scipy import ndimage

Array = Any  # whatever numpy and OpenCV take or return

cv2.setNumThreads(1)
S = 192  # side of a sample
N = 512  # side of the flat canvas, at two canvas pixels to a sample pixel
F32 = np.float32
YY, XX = np.mgrid[:S, :S].astype(F32)


def chance(p: float) -> bool:
    return random.random() < p


def spread(low: float, high: float) -> float:
    return math.exp(uniform(math.log(low), math.log(high)))


def blur(a: Array, sigma: float) -> Array:
    return cv2.GaussianBlur(a, (0, 0), sigma)


def disc(d: float) -> Array:
    return cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (int(d) | 1, int(d) | 1))


def blank() -> Array:
    return np.zeros((N, N), np.uint8)


def stroke(mask: Array, lines: Array, width: float, value: int = 255) -> Array:
    if len(lines):
        points = np.ascontiguousarray(np.asarray(lines) * 16, np.int32)
        cv2.polylines(mask, points, False, value, max(1, round(width)), cv2.LINE_AA if width < 2.5 else cv2.LINE_8, 4)
    return mask


@functools.cache
def noise_field(octave: int) -> Array:
    white = np.random.default_rng(octave + 9).standard_normal((1024, 1024))
    field = np.fft.ifft2(ndimage.fourier_gaussian(np.fft.fft2(white), 2 ** (octave / 2))).real
    return (field / field.std()).astype(F32)


def noise(scale: float, size: int = S) -> Array:
    x, y = randint(0, 1024 - size), randint(0, 1024 - size)
    return noise_field(min(12, max(-2, round(2 * math.log2(scale)))))[y : y + size, x : x + size]


def rgb(*values: float) -> Array:
    return np.array(values, F32)


def any_colour() -> Array:
    if chance(0.25):
        return rgb(*(choice((0, 0, 0.5, 1, 1)) for _ in range(3)))
    colour = rgb(random.random(), random.random(), random.random())
    return colour + (colour.mean() - colour) * (uniform(0, 0.9) if chance(0.5) else 0)


def vivid() -> Array:
    base = choice(
        ((1, 0, 0), (1, 0, 0), (0, 0.8, 0), (0, 0.1, 1), (1, 0.85, 0), (1, 0.5, 0), (0.8, 0, 0.8), (0, 0.8, 1))
    )
    return np.clip(rgb(*base) * uniform(0.55, 1.1) + rgb(*(uniform(0, 0.25) for _ in range(3))), 0, 1)


def grey(low: float, high: float, tint: float = 0.03) -> Array:
    return np.clip(uniform(low, high) + rgb(gauss(0, tint), gauss(0, tint), gauss(0, tint)), 0, 1)


def apart(a: Array, b: Array) -> float:
    return float(0.6 * abs((a - b).mean()) + 0.4 * np.abs(a - b).max())


def unlike(others: list[Array], least: float, source: Callable[[], Array] = any_colour) -> Array:
    for _ in range(30):
        colour = source()
        if all(apart(colour, other) >= least for other in others):
            break
    return colour


def flat(colour: Array) -> Array:
    return cv2.merge([np.full((S, S), c, F32) for c in colour])


def triple(a: Array) -> Array:
    return cv2.merge([a, a, a])


def paint(picture: Array, alpha: Array, ink: Array) -> None:
    ink = flat(ink) if ink.ndim == 1 else ink
    picture += (ink - picture) * triple(alpha.astype(F32, copy=False))
