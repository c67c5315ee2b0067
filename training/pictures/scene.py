"""Surfaces, light, and the things round and over a maze."""

import math
import random
from random import choice, choices, gauss, randint, uniform

import cv2
import numpy as np

from .canvas import (
    F32,
    XX,
    YY,
    Array,
    S,
    any_colour,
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
from .maze import Maze
from .sprites import blit, clip_art, sprites


def texture(colour: Array, amount: float, pitch: float) -> Array:
    kind = choice(("grain", "grain", "fractal", "fractal", "wood", "studs", "bricks"))
    if kind == "grain":
        field = noise(spread(0.5, 1.6))
    elif kind == "fractal":
        field = 0.6 * noise(0.7) + 0.6 * noise(spread(1, 3)) + 0.4 * noise(spread(4, 20))
    elif kind == "wood":
        field = cv2.resize(noise(spread(0.5, 2))[: randint(6, 30)], (S, S))
        field = np.ascontiguousarray(field.T) if chance(0.5) else field
    else:
        step, turn = max(3, pitch * uniform(0.15, 0.5)), choice((0, gauss(0, 0.2)))
        u, v = (XX + turn * YY) / step, (YY - turn * XX) / step
        if kind == "studs":
            field = np.clip(np.cos(u * 6.283) + np.cos(v * 6.283), 0, 1) * choice((-2.5, 2.5))
        else:
            field = blur(((v % 1 < 0.25) | ((u + np.floor(v)) % 2 < 0.25)).astype(F32), 0.5) * choice((-2.5, 2.5))
        field = field - field.mean()
    return flat(colour) + triple(field * F32(amount)) * flat(0.6 + 0.8 * colour)


def backdrop() -> Array:
    """Whatever lies around the page: a table, a carpet, a heap of things."""
    colour = grey(0, 0.3) if chance(0.35) else any_colour()
    picture = texture(colour, spread(0.005, 0.12), 20)
    if chance(0.55):
        things = np.clip(picture * 255, 0, 255).astype(np.uint8)
        for _ in range(randint(2, 25)):
            x, y, size, fill = randint(0, S), randint(0, S), spread(5, 90), (any_colour() * 255).tolist()
            if chance(0.5):
                box = cv2.boxPoints(((x, y), (size, size * spread(0.05, 2)), choice((0, uniform(0, 180)))))
                cv2.fillConvexPoly(things, box.astype(np.int32), fill, cv2.LINE_AA)
            else:
                cv2.ellipse(
                    things,
                    ((x, y), (size, size * spread(0.3, 1.5)), uniform(0, 180)),
                    fill,
                    choice((-1, -1, 1, 2)),
                    cv2.LINE_AA,
                )
        picture = things.astype(F32) / 255
        for _ in range(randint(5, 20) * chance(0.2)):  # a worksheet's frame
            clip_art(picture, np.random.uniform(0, S, 2), spread(12, 50))
    return picture


def palette(maze: Maze) -> tuple[Array, Array]:
    """Floor and wall colours."""
    kind = choices(
        ("print", "ink", "night", "any"), (42, 20, 8, 30) if maze.tags & {"lines", "free"} else (25, 15, 10, 50)
    )[0]
    if "solid" in maze.tags and chance(0.6):
        kind = "any"
    if kind == "print":
        return (rgb(1, 1, 1) if chance(0.5) else grey(0.7, 1)), (rgb(0, 0, 0) if chance(0.4) else grey(0, 0.42))
    if kind == "ink":
        floor = grey(0.75, 1.05, 0.05)
        return floor, unlike([floor], 0.3)
    if kind == "night":
        floor = grey(0, 0.3, 0.06)
        wall = unlike([floor], 0.35)
    else:
        floor = any_colour()
        wall = unlike([floor], 0.2)
    return floor, wall


def raise_walls(picture: Array, wall: Array, colour: Array, maze: Maze) -> tuple[Array, Array]:
    """Paint shadows and sides. Returns what counts as wall, and that with the part of the sides that is vague.

    Thick walls count by their tops. A panel's top is too thin to be seen, so much of its side counts too.
    """
    gap = (maze.pitch - maze.thick) / (6 if maze.toy else 2)
    is_tall, is_panel = maze.arena, maze.thick < 0.12 * maze.pitch
    eye = S / 2 + np.random.randn(2) * choice((15, 50))
    reach = gap * (uniform(0.25, 0.9) if is_tall else uniform(0.1, choice((0.4, 0.7, 1, 1.5))))
    lean = np.random.randn(2) * choice((0, 0, 0.3, 1))
    zoom = choice((0, 1, 1, 1)) / 110 if lean.any() else 1 / 110
    norm = max(1.0, np.hypot(*lean) + zoom * 110)

    def lowered(layer: Array, t: float, extra: Array = (0, 0)) -> Array:
        k = 1 - zoom * reach * t / norm
        move = np.c_[np.eye(2) * k, eye * (1 - k) + lean * reach * t / norm + extra]
        return cv2.warpAffine(layer, move, (S, S))

    light = np.random.randn(2) * gap * uniform(0.05, 0.35)
    shadow = np.maximum.reduce([lowered(wall, 1, light * t) for t in (0, 0.33, 0.66, 1)])
    picture *= triple(1 - uniform(0.05, 0.6) * blur(shadow, max(0.5, gap * spread(0.02, 0.25))))
    side = colour * uniform(0.65 if is_tall else 0.3, 1.05) if chance(0.9) else grey(0.1, 0.9)
    facing, fade, steps = np.random.randn(2) * choice((0.25, 0.6)), uniform(0, 0.5), max(2, min(40, math.ceil(reach)))
    soft = blur(wall, 1.0)
    shade = cv2.Sobel(soft, -1, 1, 0, scale=facing[0] / 4) + cv2.Sobel(soft, -1, 0, 1, scale=facing[1] / 4)
    if chance(0.6 if is_tall else 0.08):  # panels between posts
        shade -= ((XX + YY) % (gap * uniform(0.6, 1.3)) < max(1.5, gap * 0.07)) * F32(uniform(0.2, 0.7))
    whole, upper, brink, tone = wall, wall, wall, np.ones((S, S), F32)
    for t in np.linspace(1, 0, steps, endpoint=False):
        layer = lowered(wall, t)
        tone += (1 - fade * F32(t) + lowered(shade, t) - tone) * np.minimum(1, layer * 1.5)
        whole = np.maximum(whole, layer)
        upper = np.maximum(upper, layer) if t * reach <= (0.35 * gap if is_panel else 0.6) else upper
        brink = np.maximum(brink, layer) if is_panel or t <= 0.3 else brink
    paint(picture, np.minimum(1, whole * 1.3), flat(side) * triple(np.where(whole > 0.6, tone, 1).astype(F32)))
    return upper, brink


def decorate(picture: Array, inside: Array, ink: Array, plain: bool) -> None:
    """Titles and clip art, kept off the maze."""
    free = cv2.distanceTransform((inside < 0.5).astype(np.uint8), cv2.DIST_L2, 3)
    places = np.argwhere(free[::4, ::4] > 4)[:, ::-1] * 4
    layer = picture.copy()
    for _ in range(choice((1, 2, 3, 5, 12, 20)) if len(places) else 0):
        x, y = choice(places)
        if chance(0.5):
            across = free[y, max(0, x - 15) : x + 15].min() > 0.6 * free[y, x]
            blit(
                layer,
                choice(sprites()["text"]),
                (x, y),
                min(1.5 * free[y, x], spread(4, 24)),
                ink if chance(0.6) else any_colour(),
                0 if across else np.pi / 2,
            )
        elif chance(0.15):
            blit(layer, choice(sprites()["dot"]), (x, y), min(1.5 * free[y, x], spread(5, 30)), vivid())
        else:
            clip_art(layer, (x, y), min(2.2 * free[y, x], spread(12, 80)), plain)
    paint(picture, 1 - inside, layer)


def photograph(picture: Array, pitch: float, strength: float) -> Array:
    light = 1 + uniform(0, 0.14) * noise(64)
    if chance(0.5):
        light = light * np.exp(-((XX - uniform(0, S)) ** 2 + (YY - uniform(0, S)) ** 2) / F32(spread(85, 400) ** 2))
    if chance(0.35):  # a shadow with an edge
        light = light * (1 - uniform(0.1, 0.75) * np.clip(noise(45) * spread(2, 60), 0, 1))
    if chance(0.1):  # creases
        light = light * (1 + uniform(0.02, 0.08) * np.abs(noise(spread(6, 20))))
    picture *= triple(light.astype(F32)) * flat(grey(0.55, 1.08, 0.05))
    if chance(0.5):  # the camera sets its exposure
        picture *= F32(min(2, uniform(0.75, 1.05) / max(0.1, np.quantile(picture[::8, ::8], 0.97))))
    if chance(0.15):  # glare
        paint(
            picture,
            uniform(0.2, 0.7)
            * np.exp(-((XX - uniform(0, S)) ** 2 + (YY - uniform(0, S)) ** 2) / F32(spread(10, 60) ** 2)),
            rgb(1, 1, 1),
        )
    picture += uniform(0, 0.12) * chance(0.5)
    picture = blur(picture, max(0.3, min(2.0, pitch * 0.09) * random.random() ** 1.5))
    return picture + triple(noise(spread(0.5, 1)) * F32(min(0.04, strength * 0.07) * random.random() ** 2))


def smudge(picture: Array, pitch: float, ink: Array, strength: float) -> None:
    """Thumb marks, rubbed-out strokes and crumbs, none of which shuts a corridor."""
    soft, crumbs = np.zeros((S, S), np.uint8), np.zeros((S, S), np.uint8)
    for _ in range(randint(1, 14)):
        at = np.random.uniform(0, S, 2)
        stroke(soft, [[at, at + np.random.randn(2) * pitch * spread(0.05, 1)]], pitch * spread(0.08, 0.6))
    for _ in range(choice((0, 4, 30)) * (pitch > 9)):
        at = np.random.uniform(0, S, 2)
        stroke(crumbs, [[at, at + np.random.uniform(-1, 1, 2) * pitch * 0.08]], pitch * uniform(0.02, 0.1))
    mottled = np.clip(0.8 + 0.3 * noise(spread(0.7, 4)), 0, 1) * uniform(0.1, 0.5) * strength
    paint(picture, blur(soft / F32(255), max(1, pitch * spread(0.04, 0.25))) * mottled, ink)
    paint(picture, crumbs / F32(255) * uniform(0.3, 1) * strength, ink)


def fill_pockets(picture: Array, floor: Array, pitch: float, ink: Array) -> Array:
    """Hatches or blacks out the small closed pieces of floor, and returns where they are."""
    _, labels, stats, _ = cv2.connectedComponentsWithStats((floor > 0.5).astype(np.uint8), connectivity=4)
    areas = stats[:, cv2.CC_STAT_AREA]
    pockets = (areas < min(4 * pitch * pitch, areas[1:].max() / 8))[labels].astype(F32) * (labels > 0)
    step, slant = uniform(2.5, 5), uniform(-1, 1)
    hatching = np.maximum((XX + slant * YY) % step < step / 2.5, chance(0.5) & ((YY - slant * XX) % step < 1))
    paint(picture, pockets * (1 if chance(0.4) else blur(hatching.astype(F32), 0.5)), ink)
    return cv2.dilate(pockets, disc(3))


def cover(picture: Array, pitch: float, is_photo: bool) -> Array:
    """Lays an arm, a pen, clip art or some other thing over the picture, and returns where it lies."""
    mask, tip, heading = np.zeros((S, S), np.uint8), np.random.uniform(20, S - 20, 2), uniform(0, 7)
    if not is_photo and chance(0.7):
        bare = picture.copy()
        blit(picture, choice(sprites()["emoji"]), tip, min(80, pitch * uniform(2.5, 5)), any_colour())
        return (picture != bare).any(2)
    back = np.array([math.cos(heading), math.sin(heading)])
    side, kind = back[::-1] * (1, -1), choice(("arm", "arm", "arm", "pen", "thing"))
    colour = any_colour()
    if kind == "arm":
        width = min(90, pitch * spread(1, 5))
        palm = tip + back * width * uniform(1, 1.5)
        stroke(mask, [[palm, palm + back * 400]], width * uniform(0.7, 1))
        stroke(mask, [[palm, palm - back * width * 0.3]], width * 1.1)
        for finger in random.sample(range(-2, 3), randint(1, 5)):
            reach = side * finger * width * uniform(0.22, 0.45) + back * abs(finger) * width * uniform(0, 0.25)
            stroke(mask, [[palm + side * finger * width * 0.2, tip + reach]], width * uniform(0.16, 0.27))
        if chance(0.8):
            colour = rgb(1, uniform(0.65, 0.85), uniform(0.5, 0.7)) * uniform(0.3, 1)
    elif kind == "pen":
        stroke(mask, [[tip, tip + back * uniform(6, 16) * pitch]], pitch * uniform(0.6, 1.3))
    else:
        size = min(110, pitch * uniform(3.2, 6))
        cv2.fillConvexPoly(
            mask, cv2.boxPoints((tip.tolist(), (size, size * uniform(0.8, 1.6)), uniform(0, 90))).astype(np.int32), 255
        )
    where = blur(mask.astype(F32) / 255, spread(0.4, 1.5))
    picture *= triple(
        1 - uniform(0, 0.5) * chance(0.6) * blur(np.roll(where, (randint(-8, 8), randint(-8, 8)), (0, 1)), 4)
    )
    rounded = 1 - chance(0.7) * (uniform(0, 0.7) * (1 - blur(where, 5)) + uniform(0, 0.08) * noise(12))
    paint(picture, where, texture(colour, spread(0.002, 0.03), 20) * triple(rounded))
    return where > 0.5
