"""The net, and its export. src/net/ runs the same layers in integers."""

from pathlib import Path

import numpy as np
import torch
import torch.nn.functional as F
from torch import Tensor, nn

WIDTHS = (32, 48, 48, 64, 64)  # channels at 1/2 to 1/32 of the picture's size
OUTSIDE, GATE, MARK, UPRIGHT, PITCH, BODY, HIDDEN = range(7)  # the channels at a quarter of the size
USUAL_PITCH = 14  # the pitch channel is the logarithm of the pitch over this
WEIGHT_ONE, BIAS_ONE = 1 << 12, 1 << 8  # the fixed point of the export
TILE = torch.tensor([[2.0, 0, 0], [1, 1, 1], [1, -1, 1], [0, 0, 2]])  # what src/net/tiles.rs makes of three weights
USUAL_LENGTH = 2  # of one output's weights late in training, without its gain


def features(rgb: Tensor) -> Tensor:
    """From RGB in 0..1: centred RGB, and brightness over its local contrast."""

    def local(plane: Tensor) -> Tensor:
        coarse = F.avg_pool2d(F.avg_pool2d(plane, 8), 3, 1, 1, count_include_pad=False)
        return F.interpolate(coarse, scale_factor=8, mode="bilinear")

    light = (rgb[:, :1] + rgb[:, 1:2] + rgb[:, 2:]).contiguous() / 3
    detail = light - local(light)
    detail = detail * torch.rsqrt(local(detail * detail) + 0.02**2)
    return torch.cat([rgb * 3 - 1.5, detail * 0.7], 1).contiguous(memory_format=torch.channels_last)


class Layer(nn.Module):
    """A convolution with a learned gain for each output, which does a batch norm's job at no cost."""

    def __init__(self, inputs: int, outputs: int, side: int = 3, stride: int = 1, gain: float = 1) -> None:
        super().__init__()
        self.weight = nn.Parameter(torch.randn(outputs, inputs, side, side) / (inputs**0.5 * side))
        self.log_gain = nn.Parameter(torch.full((outputs,), gain).log())
        self.bias = nn.Parameter(torch.zeros(outputs))
        self.stride, self.padding = stride, (side - 1) // 2

    def scaled(self) -> Tensor:
        return self.weight * self.log_gain.exp()[:, None, None, None]

    def forward(self, x: Tensor) -> Tensor:
        return F.conv2d(x, self.scaled(), self.bias, self.stride, self.padding)


class Net(nn.Module):
    """A U-Net over pictures whose sides are multiples of 32, and whose floor is the lighter tone.

    It returns floor logits for each pixel, as 2x2 blocks, and the channels named above.
    """

    def __init__(self) -> None:
        super().__init__()
        finer = (4, *WIDTHS)
        self.down = nn.ModuleList(Layer(i, o, side, 2, 1.4) for i, o, side in zip(finer, WIDTHS, (4, 3, 3, 2, 2)))
        self.encode = nn.ModuleList(Layer(width, width, gain=0.5) for width in WIDTHS[1:])
        self.deepen = nn.ModuleList(Layer(width, width, gain=0.1) for width in WIDTHS[2:])
        self.narrow = nn.ModuleList(Layer(i, o, 1, gain=0.5) for i, o in zip(WIDTHS[1:], WIDTHS))
        self.decode = nn.ModuleList(Layer(width, width, gain=0.5) for width in WIDTHS[:-1])
        self.floor, self.coarse = Layer(WIDTHS[0], 4, 1), Layer(WIDTHS[1], 7, 1, gain=0.3)
        self.coarse.bias.data[[GATE, MARK, HIDDEN]] = -4

    def forward(self, x: Tensor) -> tuple[Tensor, Tensor]:
        skips = []
        for level, down in enumerate(self.down):
            x = down(x).relu_()
            if level >= 1:
                x = x + self.encode[level - 1](x).relu_()
            if level >= 2:
                x = x + self.deepen[level - 2](x).relu_()
            skips.append(x)
        for level in (3, 2, 1):
            x = skips[level] + F.interpolate(self.narrow[level](x), scale_factor=2.0)
            x = x + self.decode[level](x).relu_()
        fine = skips[0] + F.interpolate(self.narrow[0](x), scale_factor=2.0)
        return self.floor(self.decode[0](fine).relu_()), self.coarse(x)

    def layers(self) -> list[Layer]:
        return [*self.down, *self.encode, *self.deepen, *self.narrow, *self.decode, self.floor, self.coarse]

    def export(self, path: Path) -> None:
        """Each layer as little-endian i16: outputs, side, inputs, stride; the biases; the weights."""
        parts, factors = [], []
        for layer in self.layers():
            weight = layer.scaled().detach().cpu().permute(0, 2, 3, 1)
            parts += [[len(weight), *weight.shape[2:], layer.stride], layer.bias.detach().cpu() * BIAS_ONE]
            parts.append(weight.flatten() * WEIGHT_ONE)
            if weight.shape[1] == 3:
                factors.append(torch.einsum("ay,oyxi,bx->oabi", TILE, weight, TILE).flatten() * WEIGHT_ONE)
        numbers = np.concatenate([np.asarray(part) for part in parts]).round()
        if not np.abs(np.concatenate([numbers, *factors])).max() < (1 << 15) - 8:
            raise ValueError("a weight does not fit the fixed point")
        path.write_bytes(numbers.astype("<i2").tobytes())

    @torch.no_grad()
    def load(self, path: Path) -> None:
        """Takes the weights that `export` wrote."""
        rest = torch.from_numpy(np.fromfile(path, "<i2")).float()
        for layer in self.layers():
            outputs, inputs, side, _ = layer.weight.shape
            _, bias, weight, rest = rest.tensor_split([4, 4 + outputs, 4 + outputs + layer.weight.numel()])
            weight = weight.view(outputs, side, side, inputs).permute(0, 3, 1, 2) / WEIGHT_ONE
            gain = weight.flatten(1).norm(dim=1).clamp(min=1 / WEIGHT_ONE) / USUAL_LENGTH
            layer.bias.copy_(bias / BIAS_ONE)
            layer.log_gain.copy_(gain.log())
            layer.weight.copy_(weight / gain[:, None, None, None])
