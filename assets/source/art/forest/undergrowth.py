"""Small things on the forest floor, each rooted at the middle of its bottom edge."""

from random import Random

from PIL.Image import Image

from ..canvas import Canvas
from ..color import Linear, horizontal, ramp, vertical
from ..foliage import clump, frond, moss
from ..shapes import blade, leaf, limb, oval, polar, svg

GREEN = ["#15344a", "#1c5155", "#2d735e", "#58996a", "#a9c47c"]
CAP = svg("M-15 0 C-15 -10 -7 -16 0 -16 C7 -16 15 -10 15 0 C8 3 -8 3 -15 0 Z")


def _blades(c: Canvas, rng: Random, count: int, spread: float, tall: float) -> None:
    for i in range(count):
        u = rng.uniform(-1, 1)
        height = tall * rng.uniform(0.5, 1) * (1 - 0.4 * abs(u))
        ink = vertical(
            c.height - tall, c.height, ramp(GREEN, 0.5 + i / count / 2), GREEN[1]
        )
        lean = u * tall * 0.45 + rng.uniform(-2, 2)
        c.fill(blade(c.width / 2 + u * spread, c.height, height, lean, 2.4), ink)


def bush() -> Image:
    c, rng = Canvas(130, 66, 2), Random(3)
    lobes = [(62, 28, 30, 20), (32, 42, 23, 15), (98, 42, 23, 15), (66, 47, 28, 12)]
    for lobe in lobes:
        clump(c, rng, lobe, GREEN, 0.62 - lobe[0] / 500 - lobe[1] / 300, 7)
    for _ in range(16):
        c.glaze("#f08a8a", oval(rng.uniform(20, 110), rng.uniform(22, 54), 1.5))
    return c.image()


def fern() -> Image:
    c = Canvas(150, 84, 2)
    fronds = [(-8, 80), (14, 78), (-30, 74), (34, 72), (-52, 60), (54, 58), (2, 52)]
    for i, (lean, length) in enumerate(fronds):
        ink = vertical(
            10, 84, ramp(GREEN, 0.62 + i * 0.05), ramp(GREEN, 0.1 + i * 0.04)
        )
        frond(c, 75, 83, length, lean * 0.8 - 90, 62 if lean > 0 else -62, ink)
    return c.image()


def grass() -> Image:
    c = Canvas(56, 36, 2)
    _blades(c, Random(5), 22, 11, 34)
    return c.image()


def lupins() -> Image:
    c, rng = Canvas(64, 84, 2), Random(7)
    petals = ["#5a4aa8", "#9070d4", "#d6a0e8", "#ffd8ec"]
    for tip, top in [(14, 26), (50, 20), (30, 4), (40, 40)]:
        foot = 32 + (tip - 32) * 0.4
        c.fill(limb((foot, 84, 1.8), (tip, top + 30, 1.4), (tip, top, 1)), GREEN[2])
        for row in range(10, -1, -1):
            for angle in (25, 155, 90):
                tone = ramp(petals, 0.85 - row * 0.07 + angle / 900)
                c.fill(leaf(tip, top + row * 3, 2.6 + row * 0.45, angle, 0.6), tone)
    _blades(c, rng, 16, 12, 30)
    return c.image()


def daisies() -> Image:
    c, rng = Canvas(60, 36, 2), Random(2)
    _blades(c, rng, 14, 16, 18)
    for x, y in [(9, 19), (19, 9), (30, 17), (41, 7), (51, 18), (22, 24), (40, 25)]:
        c.fill(
            limb((30 + (x - 30) * 0.6, 36, 1), (x, y + 6, 0.9), (x, y, 0.8)), GREEN[2]
        )
        for i in range(7):
            c.fill(leaf(x, y, 4.6, i * 360 / 7 + x, 0.5), "#fbe9e4")
        c.fill(oval(x, y, 1.4), "#f7b04e")
    return c.image()


def toadstools() -> Image:
    c, rng = Canvas(64, 46, 2), Random(4)
    for x, y, turn, size in [(28, 20, -7, 1.1), (48, 31, 14, 0.7), (12, 36, -16, 0.48)]:
        stem = limb(
            (x - turn * 0.15, 45, 9 * size), (x, y + 8, 6 * size), (x, y, 6 * size)
        )
        c.fill(stem, horizontal(x - 4, x + 5, "#ffe9d2", "#a890ac"))
        with c.at(x, y, turn, size):
            c.fill(oval(0, 1, 13.5, 3.6), "#c79aa0")
            c.fill(CAP, Linear((-10, -14), (10, 4), ["#ff8a62", "#e0434c", "#96294e"]))
            for u, v, r in [(-8, -6, 2.2), (-2, -12, 1.8), (1, -4, 2), (8, -7, 1.7)]:
                c.fill(oval(u, v, r, r * 0.8), "#ffefdc")
    _blades(c, rng, 16, 22, 11)
    return c.image()


def glowcaps() -> Image:
    c, rng = Canvas(48, 40, 2), Random(6)
    for angle, tall, size in [(-96, 27, 0.55), (-58, 22, 0.42), (-134, 19, 0.38)]:
        x, y = polar(24, 39, tall, angle)
        stem = limb((24 + (x - 24) * 0.3, 40, 2.6), (x, y + 7, 1.8), (x, y, 1.6))
        c.fill(stem, vertical(y, 40, "#c8fff0", "#3a8f9c"))
        with c.at(x, y, (angle + 90) * 0.3, size):
            c.fill(CAP, vertical(-16, 2, "#e6fff6", "#5fe0dc"))
    _blades(c, rng, 10, 12, 10)
    return c.image()


def rock() -> Image:
    c, rng = Canvas(100, 54, 2), Random(8)
    body = svg("M8 52 Q5 36 17 22 L32 9 Q44 4 58 9 Q72 18 78 34 L80 52 Q44 55 8 52 Z")
    c.fill(body, vertical(5, 54, "#625f88", "#2a3456"))
    c.glaze(
        vertical(8, 54, "#c9a0a4", "#525680"),
        svg("M0 54 L8 20 L40 0 L42 20 L28 34 L24 54 Z"),
    )
    c.glaze("#222a4c80", svg("M60 8 L56 28 L62 54 L90 54 L80 20 Z"))
    moss(c, rng, (46, 7, 22, 9), horizontal(24, 70, "#a2bd78", "#3f7c62"))
    c.fill(
        svg("M64 53 Q64 40 74 36 Q88 33 93 44 L95 53 Z"),
        Linear((68, 35), (86, 54), ["#9a88a4", "#303a5e"]),
    )
    _blades(c, rng, 40, 42, 13)
    return c.image()
