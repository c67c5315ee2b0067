"""Things on the floor that are not walls."""

from random import choice, randint, uniform

import cv2
import numpy as np

from .canvas import Array, N, any_colour, blank, chance, paint, stroke, unlike, vivid
from .lattices import longest_way
from .maze import Maze
from .sprites import blit, sprites
from .view import View


def trail(maze: Maze) -> Array:
    """A wandering line along a long way through the maze, clear of its walls."""
    line = longest_way(maze.links)
    room = cv2.distanceTransform(255 - maze.wall, cv2.DIST_L2, 3)
    sway = np.sin(line[:, ::-1] / maze.pitch * uniform(1.5, 4) + uniform(0, 7)) * uniform(0, 0.7)
    return line + sway * np.clip(room[cells(line)] - 0.7 * maze.thick, 0, 0.5 * maze.pitch)[:, None]


def cells(points: Array) -> tuple[Array, Array]:
    x, y = np.clip(points, 0, N - 1).astype(int).T
    return y, x


def furnish_toy(picture: Array, maze: Maze, view: View, floor: Array, wall: Array) -> tuple[Array, Array]:
    """Draws a tilting board's guide line and numbered holes. Returns the holes, and the line's two ends."""
    line, gap = trail(maze), maze.pitch - maze.thick
    guide = stroke(blank(), [line], maze.thick * uniform(0.2, 0.65))
    paint(picture, view(guide & maze.inside) * min(1, uniform(0.6, 1.3)) * chance(0.9), wall)

    width = gap * uniform(0.35, 0.7)
    places = maze.spots + np.random.uniform(-0.4, 0.4, maze.spots.shape) * gap
    is_free = cv2.distanceTransform(255 - guide, cv2.DIST_L2, 3)[cells(places)] > 0.55 * width
    holes = places[is_free & (np.random.rand(len(places)) < uniform(0.3, 1))]
    pits = view(stroke(blank(), holes[:, None].repeat(2, 1), width) & maze.inside)
    colour, is_numbered, height = wall if chance(0.6) else unlike([floor], 0.3), chance(0.8), gap * uniform(0.06, 0.15)
    for hole in holes[: 25 * is_numbered]:
        if (here := view.point(hole + np.random.choice((-1, 1), 2) * width * uniform(0.5, 0.8))) is not None:
            blit(picture, choice(sprites()["number"]), here, height, wall)
    paint(picture, pits, colour)
    return pits, line[[0, -1]]


def litter(picture: Array, maze: Maze, view: View, floor: Array, wall: Array) -> None:
    """Now and then a route that someone has drawn in, or a scatter of coins or numbers."""
    gap = (maze.pitch - maze.thick) / 2
    if gap > 7 and len(maze.links) and "lines" in maze.tags and chance(0.06):
        line = stroke(blank(), [trail(maze)], uniform(1, gap * 0.4))
        paint(picture, view(line & maze.inside) * uniform(0.6, 1), unlike([wall, floor], 0.35, vivid))
    if gap > 6 and len(maze.spots) and chance(0.1):
        kind, colour = choice(("dot", "dot", "number", "art")), choice((wall, vivid(), any_colour()))
        sprite, stray, height = choice(sprites()[kind]), choice((0, 0.4)), gap * uniform(0.12, 0.5)
        for _ in range(randint(5, 22)):
            if (here := view.point(choice(maze.spots) + np.random.randn(2) * stray * gap)) is not None:
                blit(picture, choice(sprites()[kind]) if kind == "number" else sprite, here, height, colour)
