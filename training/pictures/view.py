"""Where the camera stands."""

from random import choice, choices, gauss, uniform

import cv2
import numpy as np

from .canvas import F32, XX, YY, Array, N, S, blank, chance, noise, spread
from .maze import Maze


class View:
    """Perspective and wobble from the flat canvas to the sample."""

    def __init__(self, maze: Maze, photo: bool) -> None:
        x, y, w, h = self.box = cv2.boundingRect(maze.inside | maze.wall)
        self.tight = min(w, h) > 280 and max(w, h) < 480 and chance(0.55)
        if self.tight:  # the maze fills the picture
            margin = choice((0, 0, uniform(0, 6), uniform(0, 20), uniform(0, 40))) - (maze.thick + 1) * chance(0.2) * (
                not maze.rimless
            )
            corners = (
                np.array([(x, y), (x + w, y), (x + w, y + h), (x, y + h)])
                + np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)]) * margin
            )
            corners = corners + np.random.randn(4, 2) * (uniform(0, 6) if photo else 0)
        else:
            turn = (
                (gauss(0, 0.08) if chance(0.6) else uniform(0, 7))
                if photo
                else choices((0, np.pi / 4, uniform(0, 7)), (88, 4, 8))[0]
            )
            corners = np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)]) * S + np.random.randn(4, 2) * (
                uniform(0, choice((42, 42, 65))) if photo else 0
            )
            corners[:, 1] *= spread(0.8, 1.3) if chance(0.25) else 1
            if chance(0.25 if photo else 0.05):  # seen from a low angle, or drawn aslant
                corners[:2, 0] *= uniform(1, 1.7) if photo else 1
                corners[:, 1] *= uniform(1, 1.5)
                corners[:, 0] += corners[:, 1] * uniform(-0.5, 0.5)
            corners = corners @ np.array([[np.cos(turn), np.sin(turn)], [-np.sin(turn), np.cos(turn)]])
            corners += N / 2 + np.random.uniform(-1, 1, 2) * (25 + 0.35 * np.abs(2 * S - np.array([w, h])))
        matrix = cv2.getPerspectiveTransform(
            np.array([(0, 0), (S, 0), (S, S), (0, S)], F32) - 0.5, corners.astype(F32) - 0.5
        )
        self.map = cv2.perspectiveTransform(cv2.merge([XX, YY]), matrix)
        p = maze.pitch / 2
        bends = []
        if "hand" in maze.tags or chance(0.08):
            bends.append((p * spread(0.5, 2), uniform(0.05, 0.3)))
        if chance(0.5 if maze.tags & {"paths", "hand"} else 0.08):
            bends.append((spread(12, 40), uniform(0.1, 0.45)))
        if chance(0.16) and maze.thick > 5 and p > 9:  # ragged edges
            bends.append((spread(0.7, 1.5), uniform(0.5, 1.3)))
        for scale, slope in bends:
            self.map += cv2.merge([noise(scale), noise(scale)]) * F32(scale * slope)
        self.fine = cv2.convertMaps(cv2.resize(self.map, (2 * S, 2 * S)), None, cv2.CV_16SC2)

    def __call__(self, mask: Array) -> Array:
        return (
            cv2.resize(cv2.remap(mask, *self.fine, cv2.INTER_LINEAR), (S, S), interpolation=cv2.INTER_AREA).astype(F32)
            / 255
        )

    def point(self, at: Array) -> Array:
        gap = np.abs(self.map[..., 0] - F32(at[0])) + np.abs(self.map[..., 1] - F32(at[1]))
        y, x = divmod(int(gap.argmin()), S)
        return np.array([x, y], float) if gap[y, x] < 6 else None

    def rectangle(self, margin: float, width: int = -1) -> Array:
        x, y, w, h = self.box
        a, b, c, d = (margin * choice((1, 1, uniform(1, 3))) for _ in range(4))
        return self(cv2.rectangle(blank(), (int(x - a), int(y - b)), (int(x + w + c), int(y + h + d)), 255, width))
