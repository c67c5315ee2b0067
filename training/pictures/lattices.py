"""Tilings, outlines and the passages carved through them."""

import functools
from random import choice, randint, uniform

import cv2
import numba
import numpy as np
from scipy.spatial import Voronoi

from .canvas import (
    Array,
    N,
    blank,
)


@functools.cache
def lattice(kind: str, variant: int) -> tuple[Array, Array, Array]:
    """Cell centres, pairs of neighbours, and the wall between each pair, at a pitch of 1."""
    rng = np.random.default_rng(variant)
    if kind == "polar":
        counts = [1, (4, 6, 8)[variant % 3]]
        for ring in range(2, 31):
            counts.append(counts[-1] * (2 if 2 * np.pi * ring / counts[-1] > 1.7 + 0.25 * variant else 1))
        first, centres, pairs, walls = np.cumsum([0, *counts]), [(0, 0)], [], []
        t = np.linspace(0, 1, 7)
        for ring in range(1, 31):
            n = counts[ring]
            for k in range(n):
                centre, arc, spoke = (
                    (ring + 0.5) * np.exp(2j * np.pi * (k + 0.5) / n),
                    ring * np.exp(2j * np.pi * (k + t) / n),
                    (ring + t) * np.exp(2j * np.pi * k / n),
                )
                centres.append((centre.real, centre.imag))
                pairs += [
                    (first[ring] + k, first[ring - 1] + k * counts[ring - 1] // n),
                    (first[ring] + k, first[ring] + (k - 1) % n),
                ]
                walls += [np.c_[arc.real, arc.imag], np.c_[spoke.real, spoke.imag]]
        return np.array(centres), np.array(pairs), np.array(walls)
    x, y = (a.ravel().astype(float) for a in np.mgrid[-34:34, -34:34])
    if kind == "square":
        points = np.c_[x, y] + 0.5
    elif kind == "hex":
        points = np.c_[x + y % 2 / 2, y * 0.866]
    elif kind == "triangle":
        points = np.c_[x * 0.808, (y + np.where((x + y) % 2, 1 / 3, 2 / 3)) * 1.4]
    else:
        points = np.c_[x + y % 2 / 2, y * 0.9] + rng.uniform(-0.3, 0.3, (len(x), 2))
    cells = Voronoi(points)
    ends = np.array(cells.ridge_vertices)
    walls = cells.vertices[ends]
    keep = (ends >= 0).all(1) & (np.linalg.norm(walls[:, 0] - walls[:, 1], axis=1) > 1e-3)
    return points, cells.ridge_points[keep].astype(np.int64), walls[keep]


@numba.njit(cache=True)
def carve(count: int, pairs: Array, weight: Array, newest: float, seed: int) -> Array:
    """Growing-tree maze: which pairs are joined."""
    np.random.seed(seed)
    links, degree = np.zeros((count, 16), np.int64), np.zeros(count, np.int64)
    for e in range(len(pairs)):
        for c in pairs[e]:
            links[c, degree[c]] = e
            degree[c] += 1
    seen, joined = np.zeros(count, np.bool_), np.zeros(len(pairs), np.bool_)
    stack = [pairs[np.random.randint(len(pairs)), 0]]
    seen[stack[0]] = True
    while stack:
        i = len(stack) - 1 if np.random.random() < newest else np.random.randint(len(stack))
        cell, best, top = stack[i], -1, 0.0
        for e in links[cell, : degree[cell]]:
            score = weight[e] * np.random.random()
            if not seen[pairs[e, 0] + pairs[e, 1] - cell] and score > top:
                best, top = e, score
        if best < 0:
            stack.pop(i)
        else:
            joined[best] = True
            stack.append(pairs[best, 0] + pairs[best, 1] - cell)
            seen[stack[-1]] = True
    return joined


def neighbours(columns: int, rows: int) -> Array:
    """The pairs of a grid's places that lie side by side."""
    index = np.arange(columns * rows).reshape(rows, columns)
    return np.r_[np.c_[index[:, :-1].ravel(), index[:, 1:].ravel()], np.c_[index[:-1].ravel(), index[1:].ravel()]]


def outline(width: float, height: float) -> Array:
    """A smooth or angular, often concave shape on the canvas."""
    kind = choice(("ellipse", "polygon", "blob", "blob", "star"))
    corners = {"polygon": choice((3, 4, 5, 6, 6, 8)), "star": randint(6, 14)}.get(kind, 90)
    t = np.arange(corners) * 2 * np.pi / corners + choice((0, np.pi / 2))
    radius = np.ones(corners)
    if kind == "blob":
        radius += sum(uniform(0, 0.3 / k**0.6) * np.cos(k * t + uniform(0, 7)) for k in range(2, 7))
    if kind == "star":
        radius = np.random.uniform(0.5, 1, corners)
    points = np.c_[np.cos(t) * width, np.sin(t) * height] * (radius / radius.max())[:, None] / 2 + N / 2
    return cv2.fillPoly(blank(), [points.astype(np.int32)], 255)


def longest_way(links: Array) -> Array:
    """A smooth line along a long way through the links between cell centres."""
    beside: dict[tuple[float, ...], list[tuple[float, ...]]] = {}
    for a, b in links.tolist():
        beside.setdefault(tuple(a), []).append(tuple(b))
        beside.setdefault(tuple(b), []).append(tuple(a))
    order = [choice(list(beside))]
    for _ in range(2):  # the furthest place from any other is one end
        order = order[-1:]
        came = {order[0]: order[0]}
        for here in order:
            fresh = [there for there in beside[here] if there not in came]
            came.update(dict.fromkeys(fresh, here))
            order += fresh
    way = [order[-1]]
    while came[way[-1]] != way[-1]:
        way.append(came[way[-1]])
    line = np.array(way)
    for _ in range(2):  # corner cutting
        line = np.stack([0.75 * line[:-1] + 0.25 * line[1:], 0.25 * line[:-1] + 0.75 * line[1:]], 1).reshape(-1, 2)
    return line
