"""One labelled picture: a maze is drawn as masks, warped into the view, painted and photographed."""

import random
from random import choice, choices, randint, uniform
from typing import NamedTuple

import cv2
import numpy as np

from .canvas import (
    F32,
    XX,
    YY,
    Array,
    N,
    S,
    any_colour,
    apart,
    blank,
    blur,
    chance,
    disc,
    flat,
    grey,
    noise,
    paint,
    rgb,
    spread,
    stroke,
    triple,
    unlike,
    vivid,
)
from .clutter import furnish_toy, litter
from .ends import mark_ends
from .maze import Maze
from .scene import backdrop, cover, decorate, fill_pockets, palette, photograph, raise_walls, smudge, texture
from .sprites import blit, sprites
from .view import View

FLOOR, FLOOR_EDGE, MARKED, WALL, WALL_EDGE, HIDDEN, VERGE, OUTSIDE = range(8)  # the kinds differ in loss weight


class Sample(NamedTuple):
    pixels: Array  # red, green, blue and the label
    heat: Array  # gates and marks, at a quarter of the size
    pitch: float  # pixels from one corridor to the next
    polarity: float  # near 1 where the floor is lighter than the walls, near -1 where darker
    legible: bool = True  # whether its walls can be read, or only its place and scale


def core(mask: Array) -> Array:
    """A mask without its edge pixels, except where it is too thin to lose them."""
    mask, cross = mask.astype(np.uint8), disc(3)
    eroded = cv2.erode(mask, cross)
    return (eroded | (mask & ~cv2.dilate(eroded, np.ones((3, 3), np.uint8)))) > 0


def shows_walls(picture: Array, label: Array) -> bool:
    """Whether most of the walls differ from the floor beside them."""
    is_floor = (label == FLOOR).astype(F32)
    around = blur(picture * triple(is_floor), 2.5) / triple(blur(is_floor, 2.5) + 1e-6)
    beside = (label == WALL) & (cv2.dilate(is_floor, disc(7)) > 0)
    return bool((np.abs(picture[beside] - around[beside]).max(1) > 6).sum() > 0.7 * beside.sum())


def with_maze() -> Sample:
    family = choices(("lines", "tiles", "paths", "track", "free", "rooms"), (51, 17, 7, 4, 10, 11))[0]
    pitch = 2 * (spread(11, 32) if chance(0.68) else spread(5, 66))
    pitch = max(pitch, {"paths": 16, "track": 24, "free": 13, "rooms": 30}.get(family, 0))
    size = uniform(300, 490) if chance(0.7) else uniform(130, 300)
    width, height = (
        min(480 - pitch * 0.5, max(3.2 * pitch, side)) for side in (size, size * choice((1, 1, spread(0.6, 1.4))))
    )
    maze = Maze(family, pitch, width, height)
    tags, photo = maze.tags, chance(0.75 if maze.tags & {"hand", "track"} or maze.toy else 0.35)
    p, thick = maze.pitch / 2, maze.thick / 2
    gap = p - thick
    if maze.arena or not tags & {"roads", "hand"} and gap > 5 and thick > 1.2 and chance(0.4):
        tags.add("solid")
        photo = chance(0.75)
    view = View(maze, photo)
    floor_colour, wall_colour = palette(maze)
    if "solid" in tags and not maze.toy and chance(0.5 if maze.arena else 0.2):  # told apart by shading alone
        floor_colour = np.clip(floor_colour, 0.1, 0.8)
        wall_colour = np.clip(floor_colour * choice((uniform(0.5, 0.8), uniform(1.1, 1.5), uniform(1, 1.2))), 0, 1)
    contrast = apart(floor_colour, wall_colour)
    ink, wall, inside = view(maze.ink), view(maze.wall), view(maze.inside)
    opacity = spread(0.25 if photo else 0.14, 1) if thick < 1.7 and contrast > 0.5 and chance(0.45) else 1
    strength = contrast * min(1, thick + 0.15) * opacity  # how plainly a wall shows

    # The floor, the page and what lies around it.
    picture, pegged = flat(floor_colour), False
    if chance(0.4 if "solid" in tags and thick > 3 else 0.2):
        picture = texture(
            floor_colour, max(0.2 * ("solid" in tags), strength) * spread(0.02, 0.26 if thick > 3 else 0.16), p
        )
    elif pegged := thick > 2.5 and gap > 8 and not maze.toy and chance(0.25):  # a pegboard, or toy bricks
        step = uniform(3, max(3, min(gap / 2, thick * 1.2)))
        u, v = (view.map / 2).transpose(2, 0, 1) % step - step / 2
        pegs = blur((np.hypot(u, v) < step * uniform(0.2, 0.42)).astype(F32), 0.5)
        for _ in range(choice((1, 2))):  # the table shows through some holes
            paint(picture, pegs * np.clip(uniform(0.2, 0.9) + uniform(0, 0.5) * noise(spread(1, 6)), 0, 1), grey(0, 1))
    elif chance(0.3 if "roads" in tags else 0.08):
        for _ in range(choice((1, 1, 3))):
            paint(
                picture, np.clip(0.4 + 0.5 * noise(40), 0, 1), unlike([wall_colour], 0.3, choice((vivid, any_colour)))
            )
    body, hollow = np.maximum(inside, wall), np.zeros((S, S), bool)
    wall_ink = flat(wall_colour)
    if pegged and chance(0.6):
        paint(wall_ink, pegs * uniform(0.1, 0.5), grey(0, 1))
    elif thick > 2 and chance(0.3):
        wall_ink = texture(wall_colour, contrast * spread(0.04, 0.34), p)
    elif chance(0.1):
        paint(wall_ink, np.clip(0.5 + 0.5 * noise(32), 0, 1), unlike([floor_colour], max(0.3, contrast * 0.6)))
    if "roads" in tags:
        if family == "paths" and chance(0.7):  # between kerbs
            ground = choice((picture.copy(), picture.copy(), backdrop(), flat(unlike([floor_colour], 0.15))))
            kerb_ink = flat(unlike([floor_colour], 0.35, lambda: grey(0, 0.3) if chance(0.7) else any_colour()))
            paint(ground, edging := view(maze.kerb), kerb_ink)
            hollow = edging < 0.3
            wall_ink = ground
        paint(picture, 1 - inside, wall_ink)
        ink = np.minimum(1, ink + (1 - inside) * (inside > 0))
    elif maze.rimless and chance(0.7 if maze.toy else 0.15):  # in trays of nearly the floor's colour
        margin = 0.0
        for _ in range(randint(2, 4)):
            beyond = 1 - (view.rectangle(margin) if margin else inside)
            paint(picture, beyond, np.clip(floor_colour * uniform(0.8, 1.15), 0, 1))
            picture *= triple(1 - uniform(0.3, 1.2) * blur(beyond, 1) * (1 - blur(beyond, 1)))
            margin += maze.pitch * uniform(0.1, 0.35)
        paint(picture, 1 - view.rectangle(margin), backdrop())
    elif maze.rimless:
        paint(picture, 1 - inside, choice((wall_ink, flat(unlike([floor_colour], 0.3, lambda: grey(0, 1))))))
    elif chance(0.8 if maze.arena else 0.35 if family == "tiles" or "solid" in tags else 0.14):
        paint(picture, 1 - inside, choice((wall_ink, backdrop(), backdrop(), flat(grey(0.85, 1.1)))))
    if "roads" not in tags and chance(0.2):
        step, canvas = max(7, maze.pitch * choice((1, 0.5, spread(0.25, 1.5)))), blank()
        rules = np.array([[(0, y), (N, y)] for y in np.arange(uniform(0, step), N, step)])
        kind = choice(("lined", "squared", "squared", "cells", "cells", "chequer"))
        if kind == "cells" and maze.grid is not None:
            stroke(canvas, maze.grid, choice((1, 1, 2)))
        elif kind == "chequer":
            bands = (np.arange(N) // step % 2).astype(np.uint8)
            canvas = (bands[:, None] ^ bands) * np.uint8(110)
        else:
            stroke(canvas, rules if kind == "lined" else np.r_[rules, rules[..., ::-1]], choice((1, 1, 2)))
        rule_colour = wall_colour if chance(0.5) else any_colour()
        limit = strength * (0.42 if thick < 1.6 else 0.7) / max(0.05, apart(rule_colour, floor_colour))
        paint(picture, view(canvas) * min(1, limit * uniform(0.25, 1)), rule_colour)
    if chance(0.15):
        margin = maze.pitch * (spread(1.3, 8) if chance(0.75) else spread(0.2, 1.3))
        paint(
            picture,
            view.rectangle(thick * 2 + margin, randint(1, 10)) * (1 - body),
            wall_colour if chance(0.6) else any_colour(),
        )
    if chance(0.55 if photo else 0.15):
        card = chance(0.3)  # a narrow margin, on a mat of the walls' colour
        paint(
            picture,
            1 - view.rectangle(2 + maze.pitch * spread(0.05, 0.6) if card else spread(3, 70)),
            texture(wall_colour, 0.02, 20) if card else backdrop(),
        )
        if chance(0.25):
            paint(picture, 1 - view.rectangle(uniform(40, 110)), backdrop())
    if photo and chance(0.12):  # discs by the corners, which a camera is calibrated on
        (x, y, w, h), size = view.box, spread(4, 12)
        for corner in ((0, 0), (0, 1), (1, 0), (1, 1)):
            at = view.point(np.array([x, y]) + np.array([w + 4 * size, h + 4 * size]) * corner - 2 * size)
            if at is not None:
                blit(picture, sprites()["dot"][0], at, size, wall_colour)
    if chance(0.45):
        decorate(picture, cv2.dilate(body, disc(choice((1, 5, 9)))), wall_colour, chance(0.4))

    pits, guide_ends = np.zeros((S, S), F32), None
    if maze.toy:
        pits, guide_ends = furnish_toy(picture, maze, view, floor_colour, wall_colour)
    else:
        litter(picture, maze, view, floor_colour, wall_colour)
    if chance(0.3 if "hand" in tags else 0.08):
        smudge(picture, gap, wall_colour if chance(0.7) else grey(0, 0.5), strength / max(contrast, 0.1))

    # The walls.
    vague = np.zeros((S, S), bool)
    if "solid" in tags:
        upper, brink = raise_walls(picture, wall, wall_colour, maze)
        wall, vague = upper, (brink > 0.5) & (upper < 0.4)
    if "hand" in tags:
        ink = ink * np.clip(1 - uniform(0, 0.25) * (0.6 + noise(spread(1, 12))), 0.35, 1)
        if thick > 3.5 and chance(0.6):  # scribbled in
            streaks = cv2.resize(noise(0.6)[:40], (S, S))
            ink = ink * np.clip(1 - uniform(0.1, 0.4) * np.where(noise(8) > 0, streaks, streaks.T), 0.15, 1)
    elif thick < 0.25 * p and strength > 0.25 and chance(0.12):  # fading with distance or glare
        ink = ink * np.clip(0.7 + 0.3 * noise(spread(12, 40)), 0.25, 1)
    if family == "tiles" and chance(0.3):
        wall_ink += triple(
            (view(maze.motif if chance(0.5) else maze.shades) - 0.5) * F32(contrast * uniform(-0.6, 0.6))
        )
        picture += triple((view(maze.shades) - 0.5) * inside * F32(contrast * uniform(0, 0.25)))
    bold_rim = opacity < 1 and chance(0.6)
    if bold_rim and chance(0.6):  # sharpening fades a faint wall where it meets a bold one
        ink = ink * (1 - np.clip(blur(view(maze.edge), min(1.6, p * 0.1)) * uniform(2, 8), 0, 0.95))
    paint(picture, ink * opacity, wall_ink)
    if family in ("lines", "free") and "solid" not in tags and chance(0.15):
        wall = np.maximum(wall, fill_pockets(picture, inside * (wall < 0.2), p, wall_ink))
    if thick > 2 and family == "lines" and chance(0.03):  # hatched in one direction
        upright = np.abs(cv2.Sobel(blur(wall, 1.5), -1, 1, 0)) > np.abs(cv2.Sobel(blur(wall, 1.5), -1, 0, 1))
        paint(picture, blur(upright.astype(F32), 1) * ink * ((XX // 2 + YY // 2) % 2) * uniform(0.5, 1), floor_colour)
    if bold_rim:
        paint(picture, view(maze.edge & maze.ink), wall_ink)
    elif thick > 2 and photo and chance(0.5 if pegged else 0.08):  # a tray of another colour
        paint(picture, view(maze.edge & maze.ink), unlike([floor_colour], 0.25))
    if len(maze.doors) and "roads" not in tags and not maze.toy and chance(0.25):  # walls added later, with another pen
        bars = np.array(random.sample(list(maze.doors[:, [0, -1]]), min(len(maze.doors), randint(1, 6))))
        across = (bars[:, 1:] - bars[:, :1])[..., ::-1] * (1, -1) * np.random.uniform(-0.4, 0.4, (len(bars), 1, 1))
        added = view(stroke(blank(), bars + across * maze.square, max(2, gap * uniform(0.16, 0.4))) & maze.inside)
        paint(picture, added, np.clip(wall_colour + (wall_colour - floor_colour) * uniform(-0.3, 0.2), 0, 1))
        wall = np.maximum(wall, added)
    if maze.fill is not None:
        paint(picture, filling := view(maze.fill), floor_colour if (bare := chance(0.35)) else any_colour())
        hollow = (filling > 0.5) & bare
    if family == "tiles" and gap > 4.5 and chance(0.55):
        lines = view(stroke(blank(), maze.grid, max(1, maze.tile * uniform(0.03, 0.24))))
        paint(
            picture,
            lines * min(1, uniform(0.4, 1.4)) * (ink if chance(0.25) else 1),
            choice((wall_colour, floor_colour, grey(0, 1), grey(0, 0.1), rgb(1, 1, 1), rgb(0, 0, 0), any_colour())),
        )
    unmarked = picture.copy()
    gates, marks = mark_ends(picture, maze, view, floor_colour, wall_colour, gap, guide_ends)
    marked = cv2.transform(cv2.absdiff(picture, unmarked), np.ones((1, 3))) > 0.3
    if chance(0.12):
        sprite, colour, angle, height = (
            choice(sprites()[choice(("text", "text", "art"))]),
            grey(0.3, 1),
            choice((0, -0.6)),
            spread(8, 45),
        )
        for _ in range(randint(1, 4)):
            blit(
                picture,
                sprite,
                np.random.uniform(0, S, 2),
                height,
                colour,
                angle,
                uniform(0.15, 0.55) * min(1, strength * 1.2),
            )

    hidden = cover(picture, p, photo) if chance(0.18 if photo else 0.05) else np.zeros((S, S), bool)

    # The camera and the file.
    if photo:
        picture = photograph(picture, gap * 1.2, strength)
    elif chance(0.35):
        picture = blur(picture, uniform(0.3, max(0.35, min(1.3, gap * 0.13))))
    if chance(0.5 if bold_rim else 0.15):
        picture += (picture - blur(picture, uniform(0.8, 2.5))) * uniform(0.3, 1.5)
    picture = cv2.convertScaleAbs(np.maximum(picture, 0), alpha=255)
    if small := chance(0.22) and gap > 4 and thick > 1.5 and strength > 0.3:  # a thumbnail, enlarged again
        picture = cv2.resize(
            picture,
            (int(S * spread(min(0.8, max(0.25, 2.2 / gap, 0.7 / thick)), 0.8)),) * 2,
            interpolation=cv2.INTER_AREA,
        )
    if chance(0.4):
        picture = cv2.imdecode(
            cv2.imencode(
                ".jpg", picture, (cv2.IMWRITE_JPEG_QUALITY, randint(30 if strength > 0.35 and not small else 70, 95))
            )[1],
            1,
        )
    picture = cv2.resize(picture, (S, S), interpolation=cv2.INTER_CUBIC)

    is_wall = np.maximum(wall, pits) > (0.16 if thick < 1.3 else 0.35)
    is_floor = (inside > 0.5) & ~is_wall
    label = np.full((S, S), OUTSIDE, np.uint8)
    label[cv2.dilate(body, np.ones((11, 11), np.uint8)) > 0.5] = VERGE
    label[is_floor], label[is_wall] = FLOOR_EDGE, WALL_EDGE
    label[core(is_floor) & ~vague], label[core(is_wall & ~hollow)] = FLOOR, WALL
    label[marked & (label == FLOOR)] = MARKED
    label[hidden & (label < VERGE)] = HIDDEN
    heat = np.zeros((S // 4, S // 4, 2), F32)
    for channel, points in enumerate((gates, marks)):
        for x, y in (point for point in points if not hidden[tuple(np.clip(point, 0, S - 1).astype(int)[::-1])]):
            bump = np.exp(
                -((XX[::4, ::4] + 1.5 - x) ** 2 + (YY[::4, ::4] + 1.5 - y) ** 2) / (2 * max(3.5, 0.3 * p) ** 2)
            )
            heat[..., channel] = np.maximum(heat[..., channel], bump)
    if is_floor.mean() < 0.03 or not (label == WALL).any() or not (label == FLOOR).any():
        raise ValueError("no maze in view")
    if not shows_walls(picture, label):
        raise ValueError("walls that cannot be seen would teach the net to invent them")
    lighter = F32(cv2.mean(picture, (label == FLOOR).astype(np.uint8))[:3]) - F32(
        cv2.mean(picture, (label == WALL).astype(np.uint8))[:3]
    )
    polarity = lighter.mean() / (np.abs(lighter).max() + 8)
    return Sample(np.dstack([picture, label]), (heat * 255).astype(np.uint8), p, float(polarity))


def from_afar(near: Sample) -> Sample:
    """The picture as a look at the wrong scale meets it: small in a scene, dense, or too close."""
    kind, zoom = choice(("small", "small", "small", "dense", "close")), spread(0.25, 0.75)
    pixels = near.pixels
    if kind == "close":
        zoom, (x, y) = 2, np.random.randint(0, S // 2, 2)
        pixels = pixels[y : y + S // 2, x : x + S // 2]
    elif kind == "dense":
        pixels = np.pad(pixels, ((0, 3 * S), (0, 3 * S), (0, 0)), "symmetric")[: int(S / zoom), : int(S / zoom)]
    side = int(S * zoom) if kind == "small" else S
    scene = no_maze(pixels[0, 0, :3] / F32(255) if chance(0.6) else grey(0.6, 1)).pixels
    if kind == "small" and chance(0.4):  # the frame round a worksheet is no outer wall
        inset, frame = np.random.randint(1, 12, 2), (255 * any_colour()).tolist()
        cv2.rectangle(scene, inset.tolist(), (S - inset).tolist(), [*frame, OUTSIDE], randint(1, 4))
    x, y = np.random.randint(0, S - side + 1, 2)
    scene[y : y + side, x : x + side, :3] = cv2.resize(pixels[..., :3], (side, side), interpolation=cv2.INTER_AREA)
    scene[y : y + side, x : x + side, 3] = cv2.resize(
        pixels[..., 3], (side, side), interpolation=cv2.INTER_NEAREST_EXACT
    )
    return Sample(scene, near.heat, near.pitch * zoom, near.polarity, legible=False)


def no_maze(paper: Array) -> Sample:
    picture = backdrop() if chance(0.5) else flat(paper)
    if chance(0.3):  # a page of text
        height = spread(3, 12)
        for y in np.arange(0, uniform(0.3, 1) * S, height * uniform(1.3, 2)):
            for x in np.arange(0, S, height * 8):
                blit(picture, choice(sprites()["text"]), (x, y), height, grey(0, 0.2))
    elif chance(0.7):
        decorate(picture, np.pad(np.zeros((S - 2, S - 2), F32), 1, constant_values=1), grey(0, 0.3), chance(0.4))
    pixels = np.dstack([cv2.convertScaleAbs(np.maximum(picture, 0), alpha=255), np.full((S, S), OUTSIDE, np.uint8)])
    return Sample(pixels, np.zeros((S // 4, S // 4, 2), np.uint8), 14, 0)


def seeded(seed: int) -> Sample:
    random.seed(seed)
    np.random.seed(seed)
    if chance(0.015):
        return no_maze(grey(0.6, 1))
    while True:
        try:
            return from_afar(with_maze()) if chance(0.09) else with_maze()
        except (ValueError, IndexError):  # a degenerate layout: draw again
            continue
