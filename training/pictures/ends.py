"""The marks that show where a route starts and finishes."""

import math
from random import choice, choices, gauss, randint, uniform

import cv2
import numpy as np

from .canvas import XX, YY, Array, any_colour, blank, chance, grey, paint, rgb, unlike, vivid
from .maze import Maze
from .sprites import blit, clip_art, sprites
from .view import View


def mark_ends(
    picture: Array, maze: Maze, view: View, floor: Array, wall: Array, gap: float, guide_ends: Array
) -> tuple[list[Array], list[Array]]:
    """Draw the end marks. Returns the gates and the marks, as points of the sample."""
    gates, marks, p = [], [], maze.pitch / 2
    bank = sprites()
    gate_style = choices(("none", "arrow", "word", "dot", "art", "bar", "letter"), (35, 24, 10, 11, 12, 3, 5))[0]
    gate_style = choice(("arrow", "arrow", "word")) if len(maze.notches) else gate_style
    arrow, plain, is_dull = choice(bank["arrow"]), chance(0.5), maze.thick < 0.2 * maze.pitch and chance(0.3)

    def colour() -> Array:
        ink = unlike([floor, wall], 0.22, vivid if chance(0.8) else any_colour)
        return ink + (wall - ink) * uniform(0.3, 0.8) * is_dull

    for at, out in maze.gates:
        here = view.point(at)
        if here is None:
            continue
        gates.append(here)
        back = view.point(at - out * 8)
        out = out if back is None or (back == here).all() else (here - back) / np.linalg.norm(here - back)
        angle, ink, clear = math.atan2(out[1], out[0]), wall if plain else colour(), min(maze.thick, maze.pitch) / 4
        if gate_style == "arrow":
            height = max(4, gap * uniform(0.4, 1.5)) if gap < 12 else gap * uniform(0.3, 0.9)
            height *= uniform(1, 2) if len(maze.notches) else 1
            length = height * arrow.shape[1] / arrow.shape[0]
            blit(
                picture,
                arrow,
                here + out * (clear + length * uniform(-0.1 if height < 0.7 * gap else 0.3, 1)),
                height,
                ink,
                angle + choice((0, np.pi)) + choice((0, np.pi / 4, -np.pi / 4)) * bool(len(maze.notches)),
            )
        if gate_style == "word" or (gate_style == "arrow" and chance(0.15)):
            word, height = choice(bank["word"]), uniform(5, 12)
            away = clear + height * (0.8 + 1.8 * abs(out[0])) + (gap * 1.5 if gate_style == "arrow" else uniform(0, 4))
            blit(picture, word, here + out * away, height, ink)
        elif gate_style == "dot":
            blit(
                picture,
                choice(bank["dot"]),
                here + out * gap * uniform(-0.4, choice((0.7, 0.7, 2))),
                max(3, gap * uniform(0.5, 1.3)),
                colour(),
            )
            marks.append(here)
        elif gate_style == "letter":
            blit(
                picture, choice(bank["letter"]), here + out * gap * uniform(0, 1), max(4, gap * uniform(0.5, 0.8)), ink
            )
        elif gate_style == "art":
            size = max(10, p * uniform(1, 3))
            before = picture.copy()
            clip_art(picture, here + out * (clear + size * uniform(0.25 if size > 2 * p else -0.2, 0.8)), size, plain)
            if size > 1.3 * p:  # the walls stay in sight, but for those by the gate
                paint(picture, view(maze.wall) * (np.hypot(XX - here[0], YY - here[1]) > 0.9 * p), before)
        elif gate_style == "bar":
            blit(picture, np.full((12, randint(2, 6)), 255, np.uint8), here, gap * uniform(0.9, 1.2), colour(), angle)
            marks.append(here)
    count = (
        2 if len(maze.gates) == 0 and chance(0.8) else 1 if len(maze.gates) == 1 and chance(0.75) else 2 * chance(0.1)
    )
    style = choices(
        ("dot", "cell", "letter", "sign", "art", "badge"), (48, 50 if "tiles" in maze.tags else 10, 14, 14, 10, 9)
    )[0]
    for k in range(2 if maze.toy else count if len(maze.spots) else 0):
        spot = guide_ends[k] if maze.toy else maze.spots[choice((0, -1))] if chance(0.3) else choice(maze.spots)
        roomy = k == 0 and maze.room is not None
        here = view.point(maze.room if roomy else spot)
        if here is None:
            continue
        marks.append(here)
        ink = colour()
        if roomy and count == 1 and not maze.square and chance(0.4):  # the empty room is the goal
            continue
        if maze.toy and chance(0.8):  # an arrow, and a star
            sign = choice(bank["sign" if k else "arrow"])
            blit(picture, sign, here, gap * uniform(0.25, 0.55), wall, choice((0, np.pi / 2, np.pi)))
        elif roomy and chance(0.8):
            size = maze.room_width / 2 * uniform(0.6, 1)
            if chance(0.35):  # on a tile of its own
                blit(picture, np.full((8, 8), 255, np.uint8), here, size, choice((any_colour(), grey(0, 0.3, 0.08))))
            if chance(0.5):
                clip_art(picture, here, size * uniform(0.6, 1), plain)
            else:
                share = uniform(0.1, 0.3)
                here += np.random.uniform(-1, 1, 2) * size * (0.3 - share) * 1.5
                blit(picture, choice(bank["word"]), here, size * share, wall if plain else ink)
        elif style == "cell" and maze.square and not roomy:
            half = (maze.pitch - maze.thick) / 2
            corners = (spot + np.array([[-half], [half - 1]])).astype(int).tolist()
            frame = max(2, round(half * uniform(0.2, 0.5))) if chance(0.25) else -1
            paint(picture, view(cv2.rectangle(blank(), *corners, 255, frame) & ~maze.wall), ink)
        elif style in ("letter", "sign") and gap > 6:
            size = gap * uniform(0.45, 1)
            if chance(0.3):  # ringed
                blit(
                    picture,
                    cv2.circle(np.zeros((64, 64), np.uint8), (32, 32), 27, 255, randint(4, 9)),
                    here,
                    size,
                    wall if plain else ink,
                )
                size *= 0.55
            blit(picture, choice(bank[style]), here, size, wall if plain else ink, gauss(0, 0.15))
        elif style == "badge" and gap > 8:  # a ring, or a blot with a letter in it
            size, ink, here = gap * uniform(0.5, 1), wall if plain else ink, here + np.random.randn(2) * gap * 0.08
            blit(picture, bank["dot"][0], here, size, ink)
            hole, share = (bank["dot"][0], 1 - uniform(1, 4) / size) if chance(0.5) else (choice(bank["letter"]), 0.55)
            blit(picture, hole, here, size * share, floor)
        elif style == "art" and gap > 6:
            clip_art(picture, here, gap * uniform(0.7, 1.1))
        else:
            dark = plain and chance(0.25) and gap > 7
            size, sprite = max(3, gap * uniform(0.1 if gap > 15 else 0.3, 0.65 if dark else 1.3)), choice(bank["dot"])
            here = here + np.random.randn(2) * gap * choice((0.06, 0.06, 0.15))
            if chance(0.15) and size < 0.8 * gap:
                blit(picture, sprite, here + choice((0, 1)), size + 1.5, grey(0, 0.3))
            blit(picture, sprite, here, size, wall if dark else ink, choice((0, uniform(0, 7))), uniform(0.75, 1))
            if chance(0.15):
                blit(picture, bank["dot"][0], here - size * 0.15, size * 0.3, rgb(1, 1, 1), 0, 0.7)
    return gates, marks
