"""Trains the net on pictures that are generated as it goes, and exports its weights."""

import argparse
import itertools
import math
import time
from pathlib import Path

import torch
import torch.nn.functional as F
from torch import Tensor

import net as channel
from batches import Batch, Pool
from net import Net, features
from pictures.sample import HIDDEN, MARKED, VERGE, WALL

DEVICE = "cuda" if torch.cuda.is_available() else "cpu"
LABEL_WEIGHTS = torch.tensor([1, 0.15, 2.5, 2, 0.15, 0.7, 1.2, 0.4], device=DEVICE)


def losses(net: Net, batch: Batch) -> dict[str, Tensor]:
    rgb, label, heat, pitch, upright, polarity_weight, legible = batch
    inputs = features(rgb)
    with torch.autocast(DEVICE, torch.bfloat16, enabled=DEVICE == "cuda"):
        floor, coarse = (output.float() for output in net(inputs))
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
    """Momentum, orthogonalised by Newton-Schulz. Zero padding changes nothing, and lets all layers go at once."""
    gradients = [weight.grad for weight in weights]
    torch._foreach_lerp_(momenta, gradients, 0.08)
    x = torch.zeros(len(weights), max(map(len, weights)), max(w.numel() // len(w) for w in weights), device=DEVICE)
    steps = [x[k, : len(w), : w.numel() // len(w)].view(w.shape) for k, w in enumerate(weights)]
    torch._foreach_copy_(steps, torch._foreach_lerp(gradients, momenta, 0.92))
    x /= x.norm(dim=(1, 2), keepdim=True) + 1e-9
    for _ in range(4):
        square = x @ x.mT
        x += torch.baddbmm(x, torch.baddbmm(square, square, square, beta=-4.775, alpha=2.0315), x, beta=2.4445)
    with torch.no_grad():
        torch._foreach_mul_(weights, 1 - rate * 0.02)
        torch._foreach_add_(weights, steps, alpha=-rate)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("out", type=Path, help="the weights, which are written every 1000 steps")
    parser.add_argument("--steps", type=int, default=50_000)
    parser.add_argument("--minutes", type=float, default=math.inf, help="hurry the schedule so as to end in time")
    parser.add_argument("--resume", type=Path, help="weights to go on from")
    parser.add_argument("--batch", type=int, default=128 if DEVICE == "cuda" else 6, help="pictures a step")
    parser.add_argument("--pool", type=int, default=200_000 if DEVICE == "cuda" else 2000, help="of 150 kB each")
    parser.add_argument("--rate", type=float, default=0.007)
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    torch.set_flush_denormal(True)
    torch.backends.cudnn.benchmark = True
    torch.set_float32_matmul_precision("high")
    torch.manual_seed(options.seed)
    net = Net().to(DEVICE, memory_format=torch.channels_last)
    if options.resume:
        net.load(options.resume)
    matrices = [p for p in net.parameters() if p.ndim == 4 and len(p) > 8]
    momenta = [torch.zeros_like(p) for p in matrices]
    others = [p for p in net.parameters() if p.ndim < 4 or len(p) <= 8]
    adam = torch.optim.AdamW(others, betas=(0.9, 0.98), weight_decay=0, fused=True)

    pool = Pool(options.seed, options.pool, DEVICE)
    began, recent = time.time(), []
    for step in itertools.count(1):
        done = min(1, max(step / options.steps, (time.time() - began) / 60 / options.minutes))
        parts = losses(net, pool.batch(options.batch))
        net.zero_grad()
        each = torch.stack(list(parts.values()))
        each.sum().backward()
        recent.append(each.detach())
        torch.nn.utils.clip_grad_norm_(net.parameters(), 1)
        pace = min(1, step / 100, (1 - done) / 0.7 + 0.01)
        adam.param_groups[0]["lr"] = 0.3 * options.rate * pace
        muon_step(matrices, momenta, options.rate * pace)
        adam.step()
        if step % 1000 == 0 or done == 1:
            means = " ".join(f"{name} {mean:.4f}" for name, mean in zip(parts, torch.stack(recent).mean(0)))
            print(f"step {step}, {time.time() - began:.0f} s, {pool.drawn} pictures: {means}", flush=True)
            recent = []
            net.export(options.out)
        if done == 1:
            break
    pool.close()


if __name__ == "__main__":
    main()
