"""Trains the net on pictures that are generated as it goes, and exports its weights."""

import argparse
import time
from collections import deque
from pathlib import Path

import cv2
import numpy as np
import torch
import torch.nn.functional as F
from torch import Tensor

import net as channel
from net import USUAL_PITCH, Net, features
from pictures.canvas import Array, S
from pictures.sample import HIDDEN, MARKED, VERGE, WALL, Sample, seeded

LABEL_WEIGHTS = torch.tensor([1, 0.15, 2.5, 2, 0.15, 0.7, 1.2, 0.4])
BATCHES = ((12, 128), (6, 192), (8, 160), (6, 192), (6, 192), (3, 288))  # count and side
FRESH = 2  # new pictures a step; each is seen about three times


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
    """The pictures with their colours shuffled and their floors made light, and then the truth about them."""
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
    colours = pixels[..., :3].permute(0, 3, 1, 2).float().flatten(2)
    rgb = torch.baddbmm(torch.tensor(lift).float(), torch.tensor(mix).float(), colours).view(count, 3, side, side)
    truth = torch.tensor(np.array(facts)).float()[..., None, None]
    return rgb, pixels[..., 3].contiguous(), heat.permute(0, 3, 1, 2) / 255, *truth


def losses(floor: Tensor, coarse: Tensor, label: Tensor, heat: Tensor, *facts: Tensor) -> dict[str, Tensor]:
    pitch, upright, polarity_weight, legible = facts
    blocks = F.pixel_unshuffle(label[:, None], 2).contiguous(memory_format=torch.channels_last)
    weight = LABEL_WEIGHTS[blocks.int()] * legible[..., None]
    beside_mark = F.max_pool2d((blocks[:, :1] == MARKED).float(), 5, 1, 2)
    error = F.softplus(torch.where(blocks <= MARKED, -floor, floor)) * (
        weight * (1 + 2 * beside_mark * (blocks == WALL))
    )
    # One leak spoils a route, so the worst pixel of each 16x16 patch counts, and hopeless samples count less.
    each = error.mean((1, 2, 3)) + 0.1 * F.max_pool2d(error, 8).amax(1).mean((1, 2))
    small = label[:, 1::4, 1::4]
    body = small < VERGE

    def miss(which: int | slice, truth: Tensor) -> Tensor:
        logits = coarse[:, which]
        return F.binary_cross_entropy_with_logits(logits, truth.float().expand_as(logits), reduction="none")

    ends = miss(slice(channel.GATE, channel.MARK + 1), heat) * (1 + 6 * heat) * legible[..., None]
    return {
        "floor": 0.5 * torch.log1p(each / 0.5).mean(),
        "outside": 0.05 * (miss(channel.OUTSIDE, ~body) * (small > MARKED) * legible).mean(),
        "ends": 2 * ends.mean(),
        "polarity": 0.05 * (miss(channel.UPRIGHT, upright) * polarity_weight * body).mean(),
        "pitch": 0.05 * ((coarse[:, channel.PITCH] - pitch).abs() * body).mean(),
        "body": 0.1 * miss(channel.BODY, body).mean(),
        "hidden": 0.3 * (miss(channel.HIDDEN, small == HIDDEN) * body * legible).mean(),
    }


def muon_step(weights: list[Tensor], momenta: list[Tensor], rate: float) -> None:
    """Momentum, orthogonalised by Newton-Schulz."""
    for weight, momentum in zip(weights, momenta):
        momentum.lerp_(weight.grad, 0.08)
        x = weight.grad.lerp(momentum, 0.92).reshape(len(weight), -1)
        x = x / (x.norm() + 1e-9)
        for _ in range(4):
            square = x @ x.T
            x = torch.addmm(x, torch.addmm(square, square, square, beta=-4.775, alpha=2.0315), x, beta=3.4445)
        weight.data.mul_(1 - rate * 0.02).add_(x.view(weight.shape), alpha=-rate)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("out", type=Path, help="the weights; a checkpoint is kept beside them, as .pt")
    parser.add_argument("--steps", type=int, default=50_000)
    parser.add_argument("--resume", type=Path, help="a checkpoint to go on from")
    parser.add_argument("--rate", type=float, default=0.007)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--threads", type=int, default=1)
    options = parser.parse_args()
    torch.set_num_threads(options.threads)
    torch.set_flush_denormal(True)
    torch.manual_seed(options.seed)
    rng, net = np.random.default_rng(options.seed), Net().to(memory_format=torch.channels_last)
    if options.resume:
        net.load_state_dict(torch.load(options.resume))
    matrices = [p for p in net.parameters() if p.ndim == 4 and len(p) > 8]
    momenta = [torch.zeros_like(p) for p in matrices]
    others = [p for p in net.parameters() if p.ndim < 4 or len(p) <= 8]
    adam = torch.optim.AdamW(others, betas=(0.9, 0.98), weight_decay=0, fused=True)

    pool: deque[Sample] = deque(maxlen=4000)
    began, recent = time.time(), []
    for step in range(1, options.steps + 1):
        fresh = 3 * FRESH if len(pool) < 1000 else FRESH
        pool.extend(seeded(int(seed)) for seed in rng.integers(1 << 32, size=fresh))
        count, side = BATCHES[step % len(BATCHES)]
        rgb, *truth = batch([pool[k] for k in rng.integers(len(pool), size=count)], side, rng)
        parts = losses(*net(features(rgb)), *truth)
        net.zero_grad()
        recent.append(torch.stack(list(parts.values())))
        recent[-1].sum().backward()
        recent[-1] = recent[-1].detach()
        torch.nn.utils.clip_grad_norm_(net.parameters(), 1)
        pace = min(1, step / 100, (1 - step / options.steps) / 0.7 + 0.01)
        adam.param_groups[0]["lr"] = 0.3 * options.rate * pace
        muon_step(matrices, momenta, options.rate * pace)
        adam.step()
        if step % 250 == 0 or step == options.steps:
            means = " ".join(f"{name} {mean:.4f}" for name, mean in zip(parts, torch.stack(recent).mean(0)))
            print(f"step {step}, {time.time() - began:.0f} s: {means}", flush=True)
            recent = []
            torch.save(net.state_dict(), options.out.with_suffix(".pt"))
            net.export(options.out)


if __name__ == "__main__":
    main()
