"""Training batches: worker processes draw pictures into a pool on the device, where they are cut and recoloured."""

import os
import random
import threading
import time
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
import torch
import torch.nn.functional as F
from torch import Tensor
from torch.utils.data import DataLoader, IterableDataset, get_worker_info

from net import USUAL_PITCH
from pictures.canvas import S
from pictures.sample import seeded

SIDES = (128, 160, S, S, S, S, S, 320)


class Batch(NamedTuple):
    rgb: Tensor  # in 0..1
    label: Tensor
    heat: Tensor
    pitch: Tensor  # as the net's channel holds it
    upright: Tensor  # whether the floor is the lighter tone
    polarity_weight: Tensor
    legible: Tensor


class Pictures(IterableDataset):
    """Endless groups of `count` samples: their pixels, heat and facts."""

    def __init__(self, seed: int, count: int) -> None:
        self.seed, self.count = seed, count

    def __iter__(self) -> Iterator[tuple[np.ndarray, ...]]:
        rng = np.random.default_rng([self.seed, get_worker_info().id])
        while True:
            pixels, heat, *facts = zip(*(seeded(int(seed)) for seed in rng.integers(1 << 32, size=self.count)))
            yield np.stack(pixels), np.stack(heat), np.array(facts, np.float32).T


class Pool:
    """The newest `size` pictures. Drawing one takes far longer than learning from it, so each is seen many times."""

    GROUP = 8
    FEWEST_SIGHTS = 3  # of each picture, so that drawing leaves learning the most of few cores

    def __init__(self, seed: int, size: int, device: str) -> None:
        self.pixels = torch.empty((size, S, S, 4), dtype=torch.uint8, device=device)
        self.heat = torch.empty((size, S // 4, S // 4, 2), dtype=torch.uint8, device=device)
        self.facts = torch.empty((size, 3), device=device)
        self.drawn, self.seen, self.is_open = 0, 0, True
        workers = max(1, len(os.sched_getaffinity(0)) - 1)
        pictures = Pictures(seed, self.GROUP)
        groups = iter(DataLoader(pictures, batch_size=None, num_workers=workers, in_order=False))
        self.add(next(groups))
        self.filler = threading.Thread(target=self.fill, args=(groups,), daemon=True)
        self.filler.start()

    def fill(self, groups: Iterator[list[Tensor]]) -> None:
        while self.is_open:
            if self.drawn < len(self.pixels) / 4 + self.seen / self.FEWEST_SIGHTS:
                self.add(next(groups))
            else:
                time.sleep(0.05)

    def add(self, group: list[Tensor]) -> None:
        first = self.drawn % len(self.pixels)
        for store, part in zip((self.pixels, self.heat, self.facts), group):
            store[first : first + self.GROUP].copy_(part, non_blocking=True)
        self.drawn += self.GROUP

    def close(self) -> None:
        self.is_open = False
        self.filler.join()

    def batch(self, count: int) -> Batch:
        """As many pixels as `count` whole pictures have."""
        if not self.filler.is_alive():
            raise RuntimeError("the pictures have stopped coming")
        self.seen += count
        side, held = random.choice(SIDES), min(self.drawn, len(self.pixels))
        picked = torch.randint(held, (max(1, count * S * S // side**2),), device=self.pixels.device)
        pixels, heat = cut(self.pixels[picked], self.heat[picked], side)
        pitch, polarity, legible = self.facts[picked].T[..., None, None]
        is_plain = polarity.abs() > 0.2
        # Some are shown with dark floors. They teach the polarity, the scale and where the maze is.
        misled = is_plain & (torch.rand_like(pitch) < 0.4 - 0.31 * legible)
        negative = torch.where(is_plain, polarity < 0, torch.rand_like(pitch) < 0.5) ^ misled
        rgb = recoloured(pixels[..., :3], negative).permute(0, 3, 1, 2)
        facts = (pitch / USUAL_PITCH).log(), ~misled, is_plain * (0.57 + 3.43 * misled), legible * ~misled
        return Batch(rgb, pixels[..., 3].contiguous(), heat.permute(0, 3, 1, 2) / 255, *facts)


def cut(pixels: Tensor, heat: Tensor, side: int) -> tuple[Tensor, Tensor]:
    """A square of each sample, turned and mirrored. One that is larger than the sample mirrors it outwards."""

    def places(first: int, scale: int) -> Tensor:
        at = torch.arange(first * scale, (first + side // 4) * scale, device=pixels.device)
        at %= 2 * whole * scale
        return torch.minimum(at, 2 * whole * scale - 1 - at)

    whole = S // 4
    low, high = sorted((0, whole - side // 4))
    y, x = (min(high, max(low, random.randint(low - 4, high + 4))) + random.choice((0, whole)) for _ in range(2))
    is_turned = random.random() < 0.5

    def square(planes: Tensor, scale: int) -> Tensor:
        planes = planes.transpose(1, 2) if is_turned else planes
        return planes[:, places(y, scale)[:, None], places(x, scale)].contiguous()

    return square(pixels.view(torch.int32), 4).view(torch.uint8), square(heat.view(torch.int16), 1).view(torch.uint8)


def recoloured(pixels: Tensor, negative: Tensor) -> Tensor:
    """Each picture with its channels shuffled and its tones bent, and inverted where `negative` says so."""
    dice = torch.rand((8, len(pixels), 1, 1), device=pixels.device)
    shuffle = F.one_hot(torch.rand((len(pixels), 3), device=pixels.device).argsort(), 3)
    dull, gain = (dice[0] < 0.25) * dice[1] * 0.6, 1 - (dice[2] < 0.3) * dice[3] * 0.45
    mix, lift = (shuffle * (1 - dull) + dull / 3) * gain / 255, (1 - gain) * dice[4]
    rgb = torch.baddbmm(lift, pixels.flatten(1, 2).float(), mix.mT) ** ((dice[5] < 0.4) * (dice[6] - 0.5)).exp()
    return torch.where(negative, 1 - rgb, rgb).view(pixels.shape)
