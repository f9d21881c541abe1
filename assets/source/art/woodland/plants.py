"""Trees and other growing things."""

from random import Random

from PIL.Image import Image

from ..canvas import Canvas
from ..color import horizontal, ramp, vertical
from ..foliage import bough, clump
from ..shapes import limb, oval, svg

GREEN = ["#1a4348", "#246050", "#3a8656", "#72b25e", "#c6dc7c"]
AMBER = ["#6b3548", "#ac4a48", "#de7844", "#f5ac54", "#ffdf8c"]
NEEDLES = ["#14343f", "#1c5052", "#2f7462", "#6ca878"]
BARK = ("#b07c56", "#7c5240", "#543838")


def broadleaf(tones: list[str], seed: int, *, flip: bool = False) -> Image:
    """A wide crown with gaps to glimpse things through."""
    c, rng = Canvas(160, 176), Random(seed)
    side = -1 if flip else 1
    wood = limb((80, 168, 28), (81, 148, 19), (78, 116, 17), (80, 40, 8))
    for reach in (-1, 1):
        wood |= limb(
            (80, 146, 14), (80 + reach * 12, 165, 11), (80 + reach * 27, 172, 2)
        )
        wood |= limb((79, 132, 10), (80 + reach * 24, 108, 8), (80 + reach * 44, 70, 4))
    wood |= limb((80, 150, 14), (81, 166, 14), (83, 175, 3))
    c.fill(wood, horizontal(62, 98, *BARK))
    c.glaze(vertical(90, 144, "#1c2c38c0", "#1c2c3800"))
    c.line(svg("M76 140 Q78 152 73 163 M85 146 Q84 156 88 165"), "#54383890", 1.2)
    lobes = [
        (0, 26, 28, 18), (-34, 42, 25, 17), (36, 44, 24, 17), (0, 52, 24, 15),
        (-53, 72, 19, 15), (54, 76, 18, 15), (30, 70, 17, 11), (-45, 100, 22, 13),
        (47, 104, 20, 12), (-2, 92, 19, 12),
    ]  # fmt: skip
    for dx, y, rx, ry in lobes:
        light = 0.7 - dx * side / 420 - y / 360
        clump(c, rng, (80 + dx * side, y, rx, ry), tones, light, 7)
    return c.image()


def pine() -> Image:
    c, rng = Canvas(112, 176), Random(3)
    c.fill(limb((56, 173, 17), (56, 162, 12), (56, 60, 8)), horizontal(48, 64, *BARK))
    c.fill(oval(56, 172, 8.5, 3), horizontal(48, 64, *BARK))
    for tier in range(5, -1, -1):
        y, reach, drop = 3 + tier * 20, 15 + tier * 6.8, 29 + tier * 2.4
        bough(c, rng, (56, y + 4, reach * 0.92, drop), NEEDLES[0])
        shades = [ramp(NEEDLES, t - tier * 0.04) for t in (1.1, 0.68, 0.36)]
        bough(c, rng, (56, y, reach, drop), horizontal(56 - reach, 56 + reach, *shades))
    return c.image()


def bush() -> Image:
    c, rng = Canvas(56, 44), Random(4)
    for lobe in [(28, 17, 15, 11), (17, 27, 12, 10), (39, 28, 12, 10)]:
        clump(c, rng, lobe, GREEN, 0.62 - lobe[0] / 200, 5)
    for x, y in [(14, 24), (22, 31), (26, 14), (35, 20), (42, 29), (33, 32)]:
        c.fill(oval(x, y, 1.8), "#f0606c")
    return c.image()


def stump() -> Image:
    c = Canvas(40, 32)
    bole = "M8 9 L32 9 Q32 21 38 26 Q32 28 27 26 Q22 33 15 27 Q8 29 2 26 Q8 21 8 9"
    c.fill(svg(bole), horizontal(4, 36, *BARK))
    c.line(svg("M14 17 L13 24 M21 18 L21 26 M27 17 L28 23"), "#54383890", 1)
    c.fill(oval(20, 9, 12, 7), "#ecc88e")
    for radius in (2.5, 6.5, 11.5):
        c.line(oval(20, 9, radius, radius * 0.57), "#bc8c5c", 1)
    return c.image()


def mushroom() -> Image:
    c = Canvas(24, 28)
    c.fill(
        svg("M9 13 L15 13 L17 25 Q12 28 7 25 Z"),
        horizontal(8, 17, "#f4fff4", "#9cd0d0"),
    )
    cap = svg("M1 14 C1 -2 23 -2 23 14 Q12 19 1 14 Z")
    c.fill(cap, vertical(2, 17, "#a4fff0", "#3cc4e4", "#3a7cd4"))
    for x, y, r in [(6, 11, 1.8), (11, 6, 1.7), (17, 10, 2.1), (12, 13, 1.2)]:
        c.fill(oval(x, y, r), "#f4fffc")
    return c.image()
