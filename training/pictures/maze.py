"""The families of maze, drawn as masks on the flat canvas."""

import itertools
import random
from random import choice, choices, randint, uniform

import cv2
import numpy as np

from .canvas import Array, N, blank, blur, chance, disc, spread, stroke
from .lattices import carve, lattice, neighbours, outline
from .sprites import sprites


class Maze:
    """Flat masks (ink, wall, inside), the gates and some spots where a mark could stand."""

    def __init__(self, family: str, pitch: float, width: float, height: float) -> None:
        self.pitch, self.width, self.height, self.tags = pitch, width, height, {family}
        self.gates: list[tuple[Array, Array]] = []  # the middle of each, and the way out
        self.links: Array = []
        self.doors: Array = []
        self.grid: Array = None
        self.fill: Array = None
        self.room: Array = None
        self.room_width = 0.0
        self.notches: Array = []  # corners that are cut away for an arrow or a word
        self.edge = blank()
        self.square = self.rimless = False
        self.toy = family == "lines" and 30 < pitch < min(width, height) / 5 and chance(0.3)  # a tilting board
        self.arena = family == "lines" and pitch > 40 and not self.toy and chance(0.25)  # tall panels, for a robot
        self.gate_count = 0 if self.toy else choices((0, 1, 2, 3), (150 if self.arena else 22, 12, 64, 2))[0]
        getattr(self, family)()

    def cells(self, kind: str, smooth: bool = False) -> None:
        p = self.pitch
        centres, pairs, walls = lattice(kind, randint(0, 5) if kind in ("polar", "voronoi") else 0)
        self.shape = (
            outline(self.width, self.height)
            if smooth
            or (chance(0.12 if kind in ("square", "polar") else 0.45) and min(self.width, self.height) > 7 * p)
            and not (self.toy or self.arena)
            else None
        )
        nx, ny = max(3, int(self.width / p)), max(3, int(self.height / p))
        shift = np.array([nx % 2, ny % 2]) / 2 if kind == "square" else 0
        centres = (centres - shift) * p + N / 2
        if self.shape is not None:
            mask = cv2.dilate(self.shape, np.ones((int(p * 1.2),) * 2, np.uint8)) if smooth else self.shape
            at = np.clip(centres, 0, N - 1).astype(int)
            used = (mask[at[:, 1], at[:, 0]] > 0) & (np.abs(centres - N / 2).max(1) < N / 2 - p * 0.8 - 2)
        elif kind == "polar":
            used = np.hypot(*(centres - N / 2).T) < max(3, int(max(self.width, self.height) / 2 / p)) * p
        else:
            used = (np.abs(centres - N / 2) < np.array([nx, ny]) * p / 2).all(1)
        if kind == "square" and self.shape is None and min(nx, ny) > 9 and self.gate_count == 2 and chance(0.2):
            corner, depth = np.array([nx, choice((ny, -ny))]) * p / 2, randint(2, 4) * p
            self.notches = N / 2 + np.array([[-1], [1]]) * (corner - np.sign(corner) * depth * 0.7)
            used &= np.abs(centres[:, None] - N / 2 - [-corner, corner]).max(2).min(1) > depth
        both, rim = used[pairs].all(1), used[pairs].sum(1) == 1
        outermost = np.where(used[pairs[rim, 0]], pairs[rim, 0], pairs[rim, 1])
        self.rim, self.rim_cells = (walls[rim] - shift) * p + N / 2, centres[outermost]
        pairs, walls = pairs[both], (walls[both] - shift) * p + N / 2
        weight = np.linalg.norm(walls[:, 0] - walls[:, -1], axis=1) / p
        if kind == "square" and self.shape is None and chance(0.8 if self.toy else 0.15):  # uneven corridors
            waves, depth = np.pi * np.random.randint(nx // 4 + 1, nx // 2 + 2, 2), uniform(0.1, 0.4)
            half = np.array([nx, ny]) * p / 2
            waves = np.round(waves * half / half[0] / np.pi).clip(1) * np.pi / half
            centres, walls, self.rim, self.rim_cells = (
                at + np.sin((at - N / 2) * waves) * depth / waves for at in (centres, walls, self.rim, self.rim_cells)
            )
        weight = np.where(weight < 0.5, 1e-6, 1.0)
        if kind == "polar":
            weight[np.abs(np.hypot(*(walls[:, 0] - N / 2).T) - np.hypot(*(walls[:, -1] - N / 2).T)) > 1] *= spread(
                1, 12
            )
        elif chance(0.3):  # long corridors, in one direction or by region
            along = np.abs(walls[:, 0] - walls[:, -1]).argmax(1)
            region = np.sin(walls[:, 0] @ np.random.randn(2) / p * choice((0, 0.4)) + uniform(0, 7)) > 0
            weight[along == region] *= spread(2, 20)
        if chance(0.3):  # long corridors along the outer wall, which are no margin
            outer = np.isin(pairs, outermost).all(1)
            weight[outer] *= 30
        joined = carve(
            len(centres), pairs, weight, 1 if self.toy else choice((1, 1, 0.9, 0.5, 0.1)), randint(0, 1 << 30)
        )
        tree = joined.copy()
        if self.toy or self.arena or chance(0.25):
            joined |= (np.random.rand(len(joined)) < spread(0.03, 0.45)) & (weight > 0.1)
        if not self.toy and chance(0.4):  # sealed corridors
            joined &= np.random.rand(len(joined)) > spread(0.01, 0.1)
        self.spots = centres[used]
        if chance(0.5 if kind == "polar" else 0.18) and used.sum() > 50 and not self.toy:
            self.room = np.array([N / 2, N / 2]) if kind == "polar" or chance(0.7) else choice(self.spots)
            self.gate_count = 1 if chance(0.6) else self.gate_count
            radius = p * uniform(1.1, 3)
            joined |= (np.linalg.norm(centres[pairs] - self.room, choice((2, np.inf)), axis=2) < radius).all(1)
            self.room_width = 1.4 * radius - 0.3 * p
        self.links = centres[pairs[tree if self.toy else joined]]
        self.doors, self.walls, self.grid = walls[joined], walls[~joined], walls

    def lines(self) -> None:
        p = self.pitch
        kind = choices(("square", "polar", "hex", "triangle", "voronoi"), (66, 14, 7, 5, 8))[0]
        kind = "square" if self.toy or self.arena else kind
        smooth = chance(0.06 if kind == "square" else 0.2) and min(self.width, self.height) > 5 * p
        self.cells(kind, smooth)
        self.square = kind == "square"
        thick = uniform(1, 3.2) if chance(0.38) else p * (uniform(0.06, 0.28) if chance(0.62) else uniform(0.28, 0.62))
        thick = p * uniform(0.14, 0.3) if self.toy else max(2, p * uniform(0.02, 0.1)) if self.arena else thick
        self.thick = thick = max(1, min(thick, p - 5.5, p * (0.62 if self.square else 0.33)))
        rim, rim_thick = self.rim, thick * (uniform(1.2, 3) if chance(0.22) and thick < 0.2 * p else 1)
        if smooth:
            self.inside = self.shape
        else:
            closed = stroke(blank(), rim, 3)
            filled = closed.copy()
            cv2.floodFill(filled, None, (0, 0), 128)
            self.inside = cv2.erode(cv2.compare(filled, 128, cv2.CMP_NE), disc(3))
            length = np.linalg.norm(rim[:, 0] - rim[:, -1], axis=1)
            wide = np.flatnonzero(length > 0.5 * p)
            if self.square and chance(0.3):  # gates in the corners
                wide = wide[np.argsort(-np.abs(rim[wide].mean(1) - N / 2).sum(1))[:8]]
            gates, stubs = np.random.permutation(wide)[: self.gate_count], []
            if len(self.notches):
                gates = np.linalg.norm(rim.mean(1) - self.notches[:, None], axis=2).argmin(1)
            for g in gates:
                middle = rim[g].mean(0)
                out = (middle - self.rim_cells[g]) / np.linalg.norm(middle - self.rim_cells[g])
                self.gates.append((middle, out))
                if chance(0.07):
                    stubs += [np.linspace(end, end + out * p * 0.5, rim.shape[1]) for end in rim[g][[0, -1]]]
            rim = np.array([*np.delete(rim, gates, 0), *stubs])
        hand = chance(0.33) and not (self.toy or self.arena) and p > 15 and thick < 0.5 * p
        walls = self.walls
        if chance(0.12) and self.square and p > 24 and thick < 0.2 * p:  # narrow doors
            doors = self.grid[np.random.rand(len(self.grid)) < 0.15].copy()
            doors[:, 1] += (doors[:, 0] - doors[:, 1]) * uniform(0.6, 0.8)
            walls = np.r_[walls, doors]
        if self.toy:  # walls that stop short
            walls = walls.copy()
            walls[:, 1] += (walls[:, 0] - walls[:, 1]) * np.random.choice((0, 0.5), (len(walls), 1), p=(0.9, 0.1))
        if hand:
            self.tags.add("hand")
            shake = uniform(0, 0.035) * p
            walls, rim = (w + np.random.randn(*w.shape) * shake for w in (walls, rim))
        boxy = self.square and not hand and thick > 2.5 and chance(0.4 if self.toy else 0.8)

        def draw(lines: Array, width: float) -> Array:
            if boxy:
                return cv2.dilate(
                    stroke(blank(), np.round(lines), 1) // 200 * 255, np.ones((round(width),) * 2, np.uint8)
                )
            return stroke(blank(), lines, width)

        if thick > 2.5 and not self.toy and chance(0.3):  # some walls thinner than the rest, and bars across corridors
            thin = np.random.rand(len(walls)) < spread(0.02, 0.4)
            bars = self.doors[np.random.rand(len(self.doors)) < uniform(0, 0.06)]
            if self.square:
                bars = bars + np.abs(bars[:, :1] - bars[:, 1:])[..., ::-1] * np.random.uniform(
                    -0.5, 0.5, (len(bars), 1, 1)
                )
            inner = (
                draw(walls[~thin], thick)
                | stroke(blank(), [*walls[thin], *bars], max(1.5, thick * uniform(0.2, 0.7))) & self.inside
            )
        else:
            inner = draw(walls, thick)
        if smooth:
            inner &= self.inside
            edge = self.smooth_rim(inner, rim_thick)
        else:
            edge = draw(rim, rim_thick)
        if (
            self.square
            and not smooth
            and self.shape is None
            and not len(self.notches)
            and chance(0.8 if self.toy else 0.07)
        ):
            # The edge of the board is the rim.
            self.rimless, edge = True, blank()
        self.ink = self.wall = inner | edge
        self.edge = edge
        if hand:
            self.by_hand(walls, smooth)
        elif thick > 5 and chance(0.15):
            self.ink = self.wall = cv2.compare(blur(self.wall, min(thick, p - thick) * 0.35), 127, cv2.CMP_GT)
        elif thick > 7 and not self.toy and chance(0.14):  # hollow walls
            self.fill = cv2.erode(self.wall, np.ones((choice((3, 5)),) * 2, np.uint8))
        elif self.square and thick < 0.2 * p and chance(0.07):  # posts at the corners
            posts = (
                stroke(blank(), self.grid.reshape(-1, 1, 2).repeat(2, 1), min(0.25 * p, thick * uniform(1.3, 2.5) + 1))
                & self.inside
            )
            self.ink = self.wall = self.wall | posts

    def smooth_rim(self, inner: Array, thick: float) -> Array:
        contour = max(cv2.findContours(self.inside, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_NONE)[0], key=len)[:, 0]
        edge = cv2.polylines(blank(), [contour], True, 255, max(1, round(thick)))
        room = cv2.distanceTransform(255 - inner, cv2.DIST_L2, 3)[contour[:, 1], contour[:, 0]]
        wide, widest = np.flatnonzero(room > 0.3 * self.pitch), self.pitch * choice((0.3, 0.5, 0.5, 0.9))
        if chance(0.35):  # gates in the corners
            wide = wide[np.argsort(-np.abs(contour[wide] - N / 2).sum(1))[: len(wide) // 20 + 1]]
        for i in np.random.permutation(wide)[: self.gate_count]:
            if any(np.linalg.norm(contour[i] - gate) < 2 * self.pitch for gate, _ in self.gates):
                continue
            cv2.circle(edge, tuple(map(int, contour[i])), int(max(thick * 0.8, min(room[i], widest))), 0, -1)
            along = contour[(i + 5) % len(contour)] - contour[i - 5]
            self.gates.append((contour[i].astype(float), np.array([-along[1], along[0]]) / (np.hypot(*along) + 1e-6)))
        at = self.spots.astype(int)
        self.spots = self.spots[
            cv2.erode(self.inside, np.ones((int(self.pitch * 0.7),) * 2, np.uint8))[at[:, 1], at[:, 0]] > 0
        ]
        return edge

    def by_hand(self, walls: Array, clipped: bool) -> None:
        p, ink = self.pitch, self.wall.copy()
        if chance(0.4):  # strokes gone over again
            for _ in range(randint(1, 3)):
                again = walls[np.random.rand(len(walls)) < uniform(0.2, 1)]
                again = stroke(
                    blank(),
                    again + np.random.randn(*again.shape) * min(0.05 * p, 1 + self.thick / 2),
                    self.thick * uniform(0.5, 1),
                )
                ink |= again & self.inside if clipped else again
        self.wall = cv2.morphologyEx(ink, cv2.MORPH_CLOSE, np.ones((max(2, int(0.16 * p)),) * 2, np.uint8))
        if chance(0.5):  # pen breaks
            ends = walls[np.random.rand(len(walls)) < uniform(0.02, 0.2), 0]
            for x, y in (ends + np.random.randn(*ends.shape) * 0.06 * p).astype(int).tolist():
                cv2.circle(ink, (x, y), round(uniform(0.02, 0.075) * p), 0, -1)
        self.ink = ink

    def rooms(self) -> None:
        """Rooms of all sizes by repeated halving, with doors of all widths."""
        p = self.pitch
        self.thick = thick = max(1.2, p * spread(0.015, 0.2))
        low, high = (N / 2 + side * np.array([self.width, self.height]) / 2 for side in (-1, 1))
        door, stretch, doors, spots = spread(0.18, 0.8), np.array([1, choice((1, 1, 2, 4))]), [], []
        walls: list[Array] = []

        def divide(low: Array, high: Array) -> None:
            axis = int(((high - low) / stretch * np.random.uniform(0.7, 1.3, 2)).argmax())
            width, length = (high - low)[axis], (high - low)[1 - axis]
            if width < p * uniform(1.1, 2.2):
                spots.append((low + high) / 2)
                return
            at, along = low[axis] + uniform(0.5 * p, width - 0.5 * p), np.eye(2)[1 - axis]
            first, last = (np.where(along, corner, at) for corner in (low, high))
            for begin, end in itertools.pairwise(np.linspace(0, length, 2 + int(length / p / uniform(2, 9)))):
                gap = min(end - begin, max(5, p * door * uniform(0.8, 1.6)) + thick) * chance(0.85)
                cut = begin + (end - begin - gap) * choice((0, 1, random.random()))
                pieces = ((begin, cut), (cut + gap, end))
                walls.extend([first + along * a, first + along * b] for a, b in pieces if b > a)
                doors.append([first + along * cut, first + along * (cut + gap)])
            divide(low, last)
            divide(first, high)

        divide(low, high)
        self.spots, self.doors, lines = np.array(spots), np.array(doors), np.array(walls)
        if chance(0.4):  # an arena: a few walls, some standing free
            lines = lines[np.random.rand(len(lines)) < uniform(0.3, 0.8)]
            lines = lines + (lines[:, ::-1] - lines) * np.random.choice((0, 0, 0.25), (len(lines), 2, 1))
            self.grid = np.array([[(0, y), (N, y)] for y in np.arange(uniform(0, p), N, p * uniform(0.5, 1.2))])
            self.grid = np.r_[self.grid, self.grid[..., ::-1]]
        self.inside = cv2.rectangle(blank(), low.astype(int).tolist(), high.astype(int).tolist(), 255, -1)
        inner = stroke(blank(), lines, thick) & self.inside
        taped = chance(0.35)
        self.edge = self.smooth_rim(inner, p * uniform(0.12, 0.5) if taped else thick * choice((1, 1, uniform(1, 3))))
        if taped:  # to a board that ends there
            self.rimless = chance(0.5)
        self.ink = self.wall = inner | self.edge
        if chance(0.45):
            self.tags.add("hand")
            self.by_hand(lines, True)

    def tiles(self) -> None:
        tile = self.tile = max(6, round(self.pitch * uniform(0.5, 0.85)))
        nx, ny = (max(3, (int(side / tile) - 1) // 2) for side in (self.width, self.height))
        pairs = neighbours(nx, ny)
        joined = carve(nx * ny, pairs, np.ones(len(pairs)), choice((1, 1, 0.8, 0.2)), randint(0, 1 << 30))
        joined ^= np.random.rand(len(pairs)) < choice((0, 0, 0.03, 0.1))
        solid = np.ones((2 * ny + 1, 2 * nx + 1), bool)
        solid[1::2, 1::2] = False
        solid[(pairs[joined] // nx).sum(1) + 1, (pairs[joined] % nx).sum(1) + 1] = False
        if chance(0.3):  # laid out by hand: rows and columns doubled, tiles flipped
            for axis in (0, 1):
                solid = np.repeat(solid, 1 + (np.random.rand(solid.shape[axis]) < 0.2), axis)
            solid = solid[: 2 * ny + 1, : 2 * nx + 1] ^ (np.random.rand(2 * ny + 1, 2 * nx + 1) < uniform(0, 0.1))
            solid[[0, -1]] = solid[:, [0, -1]] = True
        gates = []
        if chance(0.15):
            solid = solid[1:-1, 1:-1]
        else:
            h, w = solid.shape
            doors = [
                (y, x, dy, dx)
                for y, x, dy, dx in [
                    *((e, x, d, 0) for x in range(1, w - 1) for e, d in ((0, -1), (h - 1, 1))),
                    *((y, e, 0, d) for y in range(1, h - 1) for e, d in ((0, -1), (w - 1, 1))),
                ]
                if not solid[y - dy, x - dx]
            ]
            gates = random.sample(doors, min(len(doors), self.gate_count))
        h, w = solid.shape
        x0, y0 = (N - w * tile) // 2, (N - h * tile) // 2
        for y, x, dy, dx in gates:
            solid[y, x] = False
            self.gates.append((np.array([x0 + (x + 0.5) * tile, y0 + (y + 0.5) * tile]), np.array([dx, dy], float)))

        def place(values: Array) -> Array:
            canvas = blank()
            canvas[y0 : y0 + h * tile, x0 : x0 + w * tile] = values
            return canvas

        def grow(a: Array) -> Array:
            return cv2.resize(a.astype(np.uint8), (w * tile, h * tile), interpolation=cv2.INTER_NEAREST_EXACT)

        self.ink = self.wall = place(grow(solid * 255))
        if chance(0.15):  # bars across corridors
            for y, x in np.argwhere(~solid[1:-1, 1:-1] & (np.random.rand(h - 2, w - 2) < 0.04)) + 1:
                across = np.array([solid[y, x - 1] & solid[y, x + 1], solid[y - 1, x] & solid[y + 1, x]]) * 0.6
                stroke(
                    self.wall,
                    [(np.array([-across, across]) + (x + 0.5, y + 0.5)) * tile + (x0, y0)] * int(across.any()),
                    max(2, tile * uniform(0.12, 0.5)),
                )
        self.inside, self.shades = place(255), place(grow(np.random.randint(0, 256, solid.shape)))
        self.motif = place(
            np.tile(
                cv2.resize(choice(sprites()[choice(("art", "dot"))]), (tile, tile), interpolation=cv2.INTER_AREA),
                (h, w),
            )
        )
        self.spots = (np.argwhere(~solid)[:, ::-1] + 0.5) * tile + (x0, y0)
        self.grid = (
            np.array(
                [[(x0 + i * tile, y0), (x0 + i * tile, y0 + h * tile)] for i in range(w + 1)]
                + [[(x0, y0 + i * tile), (x0 + w * tile, y0 + i * tile)] for i in range(h + 1)]
            )
            - 0.5
        )
        self.thick, self.pitch, self.square = tile, 2 * tile, True

    def track(self) -> None:
        """A line for a robot to follow: straight runs of tape, with loops, dead ends and a block for a goal."""
        p = self.pitch
        xs, ys = (
            N / 2 + (np.arange(count) - (count - 1) / 2 + np.random.uniform(-1, 1, count) * choice((0, 0.3))) * p
            for count in (max(3, int(side / p)) for side in (self.width, self.height))
        )
        nodes, pairs = np.dstack(np.meshgrid(xs, ys)).reshape(-1, 2), neighbours(len(xs), len(ys))
        weight = np.where(np.diff(pairs)[:, 0] == choice((1, len(xs))), spread(1, 10), 1.0)
        joined = carve(len(nodes), pairs, weight, choice((1, 0.5, 0.1)), randint(0, 1 << 30))
        joined |= np.random.rand(len(pairs)) < choice((0, 0.2, 0.6))
        joined &= np.random.rand(len(pairs)) > choice((0, 0.1, 0.3))
        tape = max(4, round(p * spread(0.05, 0.25)))
        floor = cv2.dilate(stroke(blank(), np.round(nodes[pairs[joined]]), 1) // 200 * 255, np.ones((tape, tape)))
        self.spots = nodes[pairs[joined].ravel()]
        if chance(0.6):
            self.room, self.room_width = choice(self.spots), p * uniform(0.4, 1)
        self.lay(floor, tape)

    def paths(self) -> None:
        """The corridors are what is drawn: roads, pipes, a line for a robot to follow."""
        p = self.pitch
        self.cells(choices(("square", "polar", "hex", "voronoi"), (55, 5, 10, 30))[0])
        road = max(4, p * spread(0.05, 0.75))
        links = list(self.links)
        for g in np.random.permutation(len(self.rim))[: self.gate_count]:
            out = self.rim[g].mean(0) - self.rim_cells[g]
            links.append(np.array([self.rim_cells[g], self.rim_cells[g] + out * 1.8]))
            self.gates.append((self.rim_cells[g] + out * 1.6, out / np.linalg.norm(out)))
        floor = stroke(blank(), links, road)
        if chance(0.5):
            floor = cv2.compare(blur(floor, min(road, p - road) * 0.4), 120, cv2.CMP_GT)
        self.lay(floor, road)

    def lay(self, floor: Array, road: float) -> None:
        """Makes walls of what lies between the roads of `floor`."""
        p = self.pitch
        self.tags.add("roads")
        if self.room is not None:
            corners = (self.room + np.array([[-0.5], [0.5]]) * self.room_width).astype(int).tolist()
            cv2.rectangle(floor, *corners, 255, -1)
        self.kerb = cv2.dilate(floor, disc(max(3, min(9, (p - road) * uniform(0.15, 0.5)))))
        self.inside = cv2.morphologyEx(cv2.dilate(floor, disc(7)), cv2.MORPH_CLOSE, np.ones((int(p),) * 2, np.uint8))
        self.ink = self.wall = self.inside & ~floor
        self.thick, self.grid = p - road, None

    def free(self) -> None:
        """No lattice: winding stripes or loose strokes inside an outline."""
        p = self.pitch
        if chance(0.5):
            self.inside = outline(max(self.width, 200), max(self.height, 200))
            if chance(0.4):  # lobes, whose bays are no gates
                for at in np.random.permutation(np.argwhere(cv2.Canny(self.inside, 1, 1))[:, ::-1])[: randint(2, 9)]:
                    stroke(self.inside, [[at, at + (N / 2 - at) * uniform(0.1, 0.5)]], p * spread(0.15, 1), 0)
        else:
            self.inside = cv2.rectangle(
                blank(),
                (int(N - self.width) // 2, int(N - self.height) // 2),
                (int(N + self.width) // 2, int(N + self.height) // 2),
                255,
                -1,
            )
        self.thick = thick = max(1.5, min(p - 6, p * spread(0.05, 0.45)))
        if chance(0.6):  # contours of a distance field, with doors and cross walls
            seeds = 255 - cv2.morphologyEx(self.inside, cv2.MORPH_GRADIENT, disc(3)) if chance(0.6) else blank() + 255
            stroke(
                seeds,
                np.random.uniform(60, N - 60, (randint(1, 6), 1, 2)) + np.random.randn(1, 2, 2) * choice((0, 40, 100)),
                2,
                0,
            )
            seeds[0, 0] = 0
            depth = blur(cv2.distanceTransform(seeds, cv2.DIST_L2, 5), p * 0.2)
            inner = cv2.compare(np.abs((depth / p + 0.5) % 1 - 0.5) * p, thick / 2 + 0.2, cv2.CMP_LT) & cv2.compare(
                depth, p / 2, cv2.CMP_GT
            )
            slope_y, slope_x = np.gradient(depth)
            for x, y in np.random.randint(2, N - 2, (int((N / p) ** 2 * uniform(0.1, 0.3)), 2)).tolist():
                up, off = np.array([slope_x[y, x], slope_y[y, x]]), depth[y, x] % p
                if np.hypot(*up) > 0.9:
                    foot = np.array([x, y]) - up * off
                    if chance(0.55):
                        cv2.circle(inner, tuple(map(int, foot)), int(p * 0.42), 0, -1)
                    else:
                        stroke(inner, [[foot, foot + up * p]], thick)
        else:
            inner, self.tags = blank(), self.tags | {"hand"}
            for _ in range(int((N / p) ** 2 * uniform(0.2, 0.6))):
                heading = uniform(0, 7) + np.cumsum(np.random.randn(12) * choice((0.02, 0.25, 0.4)))
                curve = np.random.uniform(0, N, 2) + np.cumsum(
                    np.c_[np.cos(heading), np.sin(heading)], 0
                ) * p * uniform(0.1, 0.4)
                ahead = np.clip(curve, 0, N - 1).astype(int)
                hit = np.flatnonzero(
                    [
                        inner[
                            max(0, y - int(p * 0.45)) : y + int(p * 0.45), max(0, x - int(p * 0.45)) : x + int(p * 0.45)
                        ].any()
                        for x, y in ahead.tolist()
                    ][2:]
                )
                stop = hit[0] + 2 if len(hit) else 12
                if stop > 3:
                    stroke(inner, [curve[:stop]], thick)
        inner &= self.inside
        clear = cv2.distanceTransform(self.inside & ~inner, cv2.DIST_L2, 3)
        self.spots = np.argwhere(clear[::3, ::3] > min(0.8 * clear.max(), 0.4 * (p - thick)))[:, ::-1] * 3.0
        self.ink = self.wall = inner | self.smooth_rim(inner, thick)
