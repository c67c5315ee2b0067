"""An endless stream of training batches, which worker processes generate."""

from collections import deque
from collections.abc import Iterator

import cv2
import numpy as np
import torch
from torch import Tensor
from torch.utils.data import IterableDataset, get_worker_info

from net import USUAL_PITCH
from pictures.canvas import Array, S
from pictures.sample import Sample, seeded

SHAPES = ((12, 128), (6, 192), (8, 160), (6, 192), (6, 192), (3, 288))  # count and side
FRESH = 2  # new pictures a batch; each is seen about three times


def cut(sample: Sample, side: int, rng: np.random.Generator) -> tuple[Array, Array]:
    """A square of the sample, turned and mirrored."""
    pixels, heat = sample.pixels, sample.heat
    if side > S:  # mirrored outwards, so that the net also meets places far from any border
        pixels, heat = (cv2.copyMakeBorder(a, *(len(a) // 2,) * 4, cv2.BORDER_REFLECT) for a in (pixels, heat))
    slack = (len(pixels) - side) // 4
    y, x = np.clip(rng.integers(-4, slack + 5, 2), 0, slack)
    pixels = pixels.view(np.uint32)[4 * y : 4 * y + side, 4 * x : 4 * x + side]
    heat = heat.view(np.uint16)[y : y + side // 4, x : x + side // 4]
    turns, mirror = int(rng.integers(4)), rng.choice((1, -1))
    return np.rot90(pixels, turns)[::mirror], np.rot90(heat, turns)[::mirror]


def batch(samples: list[Sample], side: int, rng: np.random.Generator) -> tuple[Tensor, ...]:
    """Labelled pixels, heat, the colour map that shuffles each picture and makes its floor light, and the facts."""
    count, cuts = len(samples), zip(*(cut(sample, side, rng) for sample in samples))
    pixels, heat = (torch.from_numpy(np.ascontiguousarray(np.stack(a)).view(np.uint8)) for a in cuts)
    mix = np.stack([np.eye(3)[rng.permutation(3)] for _ in samples])
    dull = (rng.random((count, 1, 1)) < 0.25) * rng.random((count, 1, 1)) * 0.6
    gain = np.where(rng.random((count, 1, 1)) < 0.3, rng.uniform(0.55, 1, (count, 1, 1)), 1)
    mix, lift = (mix * (1 - dull) + dull / 3) * gain / 255, (1 - gain) * rng.random((count, 1, 1))
    pitch, polarity, legible = np.array([sample[2:] for sample in samples]).T
    plain = np.abs(polarity) > 0.2
    # Some are shown with dark floors. They teach the polarity, the scale and where the maze is.
    misled = plain & (rng.random(count) < np.where(legible, 0.09, 0.4))
    negative = (np.where(plain, polarity < 0, rng.random(count) < 0.5) ^ misled)[:, None, None]
    mix, lift = np.where(negative, -mix, mix), np.where(negative, 1 - lift, lift)
    facts = [np.log(pitch / USUAL_PITCH), ~misled, plain * np.where(misled, 4, 0.57), legible * ~misled]
    colours = np.concatenate([mix, np.broadcast_to(lift, (count, 3, 1))], 2)
    return pixels, heat, torch.tensor(colours).float(), torch.tensor(np.array(facts)).float()[..., None, None]


class Batches(IterableDataset):
    def __init__(self, seed: int) -> None:
        self.seed = seed

    def __iter__(self) -> Iterator[tuple[Tensor, ...]]:
        rng = np.random.default_rng([self.seed, get_worker_info().id])
        pool: deque[Sample] = deque(maxlen=2000)
        while True:
            pool.extend(seeded(int(seed)) for seed in rng.integers(1 << 32, size=FRESH))
            count, side = SHAPES[rng.integers(len(SHAPES))]
            yield batch([pool[k] for k in rng.integers(len(pool), size=count)], side, rng)
