"""Words, arrows and clip art, all made from fonts."""

import functools
import glob
import math
import random
from random import choice, gauss, uniform

import cv2
import numpy as np
from PIL import Image, ImageDraw, ImageFont

from .canvas import (
    F32,
    Array,
    S,
    any_colour,
    chance,
    disc,
    grey,
)

FONTS = "/usr/share/fonts/truetype"


def emoji(code: int, font: ImageFont.FreeTypeFont) -> Array:
    picture = Image.new("RGBA", (140, 132))
    ImageDraw.Draw(picture).text((0, 0), chr(code), font=font, embedded_color=True)
    return np.array(picture.crop(picture.getbbox() or (0, 0, 8, 8)))


def glyph(text: str, font: ImageFont.FreeTypeFont) -> Array:
    picture = Image.new("L", (60 * len(text) + 80, 130))
    ImageDraw.Draw(picture).text((20, 20), text, 255, font)
    return np.array(picture.crop(picture.getbbox() or (0, 0, 8, 8)))


@functools.cache
def sprites() -> dict[str, list[Array]]:
    pick = random.Random(1)
    files = sorted(glob.glob(f"{FONTS}/dejavu/*.ttf") + glob.glob(f"{FONTS}/liberation/*.ttf"))
    fonts = [ImageFont.truetype(f, 48) for f in files if "Math" not in f]
    outlines = ImageFont.truetype(f"{FONTS}/ancient-scripts/Symbola_hint.ttf", 96)
    coloured = ImageFont.truetype(f"{FONTS}/noto/NotoColorEmoji.ttf", 109)
    things = [
        *range(0x1F330, 0x1F394),
        *range(0x1F3E0, 0x1F3F1),
        *range(0x1F400, 0x1F43F),
        *range(0x1F466, 0x1F480),
        *range(0x1F680, 0x1F6A5),
    ]
    symbols = ImageFont.truetype(next(f for f in files if f.endswith("DejaVuSans.ttf")), 64)
    words = [
        "Help",
        "the",
        "find",
        "way",
        "to",
        "Maze",
        "puzzle",
        "game",
        "copyright",
        "2019",
        "www",
        ".com",
        "Name:",
        "stock",
        "photo",
        "20",
        "by",
        "Can",
        "you",
        "home",
        "level",
    ]

    def phrase() -> str:
        text = " ".join(pick.sample(words, pick.randint(1, 4)))
        return text.upper() if pick.random() < 0.3 else text

    def polygon(corners: int) -> Array:
        angle = np.arange(corners) * 2 * np.pi / corners + np.pi / corners
        points = np.c_[np.cos(angle), np.sin(angle)] * 32 + 32
        mask = cv2.fillPoly(np.zeros((65, 65), np.uint8), [points.astype(np.int32)], 255, cv2.LINE_AA)
        return np.array(Image.fromarray(mask).crop(Image.fromarray(mask).getbbox()))

    art = [
        *range(0x2600, 0x2630),
        *range(0x2638, 0x2668),
        *range(0x2720, 0x2768),
        *range(0x1F600, 0x1F620),
        0x1F42D,
        0x1F42E,
        0x1F431,
        0x1F435,
    ]
    ends = ["start", "Start", "START", "finish", "Finish", "FINISH", "END", "End", "exit", "EXIT", "IN", "OUT", "Goal"]
    return {
        "text": [glyph(phrase(), pick.choice(fonts)) for _ in range(250)],
        "word": [glyph(pick.choice(ends), pick.choice(fonts)) for _ in range(100)],
        "letter": [glyph(pick.choice("SSEFABGXxO"), pick.choice(fonts)) for _ in range(100)],
        "number": [glyph(str(pick.randint(0, 60)), pick.choice(fonts)) for _ in range(60)],
        "arrow": [glyph(c, symbols) for c in "→→→→⇒⇨➔➙➛➜➝➞➟➠➡➢➤➧➨▶►"],
        "art": [glyph(chr(c), symbols) for c in art] + [glyph(chr(c), outlines) for c in things],
        "emoji": [emoji(c, coloured) for c in things],
        "dot": [polygon(30)] * 6 + [polygon(4)] * 3 + [polygon(3)],
        "sign": [glyph(c, symbols) for c in "★★☆○○◯◎✕✖✗♥⚑□◆+✱✳✸"],
    }


def blit(
    picture: Array, sprite: Array, at: Array, height: float, colour: Array, angle: float = 0, alpha: float = 1
) -> None:
    zoom = max(height, 1.5) / sprite.shape[0]
    small = cv2.resize(
        sprite,
        (max(1, round(sprite.shape[1] * zoom * 2)), max(1, round(sprite.shape[0] * zoom * 2))),
        interpolation=cv2.INTER_AREA,
    )
    reach = int(math.hypot(*small.shape[:2]) / 4) + 2
    x0, y0 = max(0, int(at[0]) - reach), max(0, int(at[1]) - reach)
    x1, y1 = min(S, int(at[0]) + reach + 1), min(S, int(at[1]) + reach + 1)
    if x1 <= x0 or y1 <= y0:
        return
    centre = (small.shape[1] / 2 - 0.5, small.shape[0] / 2 - 0.5)
    move = cv2.getRotationMatrix2D(centre, -math.degrees(angle), 1)
    move[:, 2] += ((at[0] - x0) * 2 + 0.5 - centre[0], (at[1] - y0) * 2 + 0.5 - centre[1])
    cover = cv2.resize(
        cv2.warpAffine(small, move, (2 * (x1 - x0), 2 * (y1 - y0))), (x1 - x0, y1 - y0), interpolation=cv2.INTER_AREA
    )
    patch = picture[y0:y1, x0:x1]
    if cover.ndim == 3:  # it has colours of its own
        colour, cover = cover[..., :3] / F32(255), cover[..., 3]
    patch += (colour - patch) * (cover * F32(alpha / 255))[..., None]


def clip_art(picture: Array, at: Array, size: float, plain: bool = False) -> None:
    ink = grey(0, 0.2)
    if not plain and chance(0.6):
        blit(picture, choice(sprites()["emoji"]), at, size, ink, gauss(0, 0.2))
        return
    for part in range(choice((1, 1, 2, 3))):
        sprite, angle = choice(sprites()["art"]), gauss(0, 0.6)
        here = (at[0] + gauss(0, size / 7) * bool(part), at[1] + gauss(0, size / 7) * bool(part))
        height = size * (uniform(0.4, 0.8) if part else 1) * min(1, sprite.shape[0] / sprite.shape[1])
        if not plain:
            blit(picture, cv2.morphologyEx(sprite, cv2.MORPH_CLOSE, disc(13)), here, height, any_colour(), angle)
        blit(picture, sprite, here, height, ink if plain or chance(0.5) else any_colour(), angle)
