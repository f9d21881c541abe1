"""Floors and walls, on a sheet of 8 by 4 tiles of 16 pixels."""

import random
from collections.abc import Sequence

from PIL import Image, ImageDraw

from ..duel.pixels import stamp
from ..sheet import grid
from .ink import PALETTE

Box = tuple[int, int, int, int]

# From the mortar to the lit edge of a stone.
FLOOR = ["#4a445c", "#645e76", "#6e687e", "#7c768a"]
WALL = ["#443850", "#7c6c80", "#908090", "#ac9ca4"]
ROCK, RIM = "#0e0c16", ["#8c8098", "#585068", "#2c263c"]
FLAGSTONES: list[list[Box]] = [
    [(0, 0, 16, 16)],
    [(0, 0, 16, 8), (0, 8, 9, 16), (9, 8, 16, 16)],
    [(0, 0, 8, 8), (8, 0, 16, 8), (0, 8, 16, 16)],
    [(0, 0, 10, 16), (10, 0, 16, 7), (10, 7, 16, 16)],
]
BRICKS: list[Box] = [
    (x, y, x + 8, y + 4) for y in range(0, 16, 4) for x in range(-(y % 8), 16, 8)
]
BONES = ".gww...... gwkwk...g. gwwww..w.g .w.w..w... ....gw.... .....g...."
MOSS = "..m..n... .mnm.mm.. mmmnmmnm. .m.mmm..m ....m...."
BANNER = (
    "tTTTTTTTTt " + ".rRRRRRRr. " * 2 + ".rRRyyRRr. .rRyRRyRr. .rRyRRyRr. .rRRyyRRr. "
)
BANNER += ".rRRRRRRr. " * 2 + ".rRr..rRr. .rr....rr. .r......r."


def masonry(stones: Sequence[Box], shades: Sequence[str], seed: int) -> Image.Image:
    rng = random.Random(seed)
    tile = Image.new("RGBA", (16, 16), shades[0])
    draw = ImageDraw.Draw(tile)
    for left, top, right, bottom in stones:
        # A stone that runs into the next tile must have the same shade there.
        shade = 2 if left < 0 or right > 16 else rng.choice([1, 2, 2])
        draw.rectangle((left, top, right - 2, bottom - 2), shades[shade])
        draw.line((left, top, right - 3, top), shades[shade + 1])
        for _ in range((right - left) * (bottom - top) // 40):
            x, y = rng.randrange(left, right - 2), rng.randrange(top + 1, bottom - 1)
            draw.line((x, y, x + rng.randrange(2), y), shades[3 - shade])
    return tile


def stamped(tile: Image.Image, rows: str, x: int, y: int) -> Image.Image:
    stamp(tile, rows, {**PALETTE, "m": "#4c7458", "n": "#6c9864"}, x, y)
    return tile


def carpet(is_right: bool) -> Image.Image:
    """Half of a carpet that runs up the screen."""
    tile = Image.new("RGBA", (16, 16), "#8c2c44")
    draw = ImageDraw.Draw(tile)
    draw.rectangle((0, 0, 3, 15), "#601c3c")
    draw.line((2, 0, 2, 15), "#c88840")
    draw.line([(15, 2), (10, 7), (10, 8), (15, 13)], "#b04850")
    draw.rectangle((15, 7, 15, 8), "#c88840")
    return tile.transpose(Image.Transpose.FLIP_LEFT_RIGHT) if is_right else tile


def stairs() -> Image.Image:
    tile = Image.new("RGBA", (16, 16), FLOOR[0])
    draw = ImageDraw.Draw(tile)
    for step, shade in enumerate(
        ["#100c18", "#2c283c", "#504a64", "#7c768a", "#a8a0b0"]
    ):
        draw.rectangle((1, 3 * step + 1, 14, 3 * step + 2), shade)
        draw.line((1, 3 * step + 3, 14, 3 * step + 3), "#181420")
    return tile


def wall_top(open_sides: int) -> Image.Image:
    """Rock with a rim on each open side: top 1, right 2, bottom 4, left 8."""
    tile = Image.new("RGBA", (16, 16), ROCK)
    draw = ImageDraw.Draw(tile)
    for depth in (2, 1, 0):
        far = 15 - depth
        sides = [
            (0, depth, 15, depth),
            (far, 0, far, 15),
            (0, far, 15, far),
            (depth, 0, depth, 15),
        ]
        for bit, line in enumerate(sides):
            if open_sides >> bit & 1:
                draw.line(line, RIM[depth])
    return tile


def sheet() -> Image.Image:
    floors = [masonry(FLAGSTONES[seed % 4], FLOOR, seed) for seed in range(9)]
    walls = [masonry(BRICKS, WALL, seed) for seed in range(5)]
    tiles = [
        *floors[:6],
        stamped(floors[6], MOSS, 3, 6),
        stamped(floors[8], BONES, 3, 5),
        carpet(False),
        carpet(True),
        stairs(),
        *walls[:3],
        stamped(walls[3], MOSS, 4, 11),
        stamped(walls[4], BANNER, 3, 1),
    ]
    return grid(tiles + [wall_top(sides) for sides in range(16)], 8)
