"""The sky, and the soft white shapes that a scene tints into light and shadow."""

import math
from random import Random

from PIL.Image import Image

from ..canvas import Canvas
from ..color import Radial, fade, vertical
from ..shapes import leaf, oval, polar, polygon

WHITE = "#ffffff"


def sky() -> Image:
    """Night for the upper half, then dusk down to the horizon."""
    c = Canvas(4, 512)
    c.flood(vertical(0, 330, "#0f1333", "#151a42", "#222759"))
    dusk = ["#22275900", "#2c2c66", "#403878", "#634687", "#99588f", "#d9768c"]
    c.flood(vertical(330, 505, *dusk, "#f9a58a", "#ffd2a0"))
    return c.image()


def glow() -> Image:
    c = Canvas(128, 128)
    falloff = [fade(WHITE, (1 - (i / 16) ** 2) ** 3.5) for i in range(17)]
    c.flood(Radial((64, 64), 63, falloff))
    return c.image()


def haze() -> Image:
    c = Canvas(4, 64)
    swell = [fade(WHITE, math.sin(math.pi * i / 16) ** 2) for i in range(17)]
    c.flood(vertical(1, 63, *swell))
    return c.image()


def shafts() -> Image:
    """Rays that fan out from the centre."""
    c, rng = Canvas(256, 256), Random(5)
    for i in range(17):
        angle, spread = i * 360 / 17 + rng.uniform(-6, 6), rng.uniform(1.4, 4.6)
        tips = [polar(128, 128, 130, angle + side) for side in (-spread, spread)]
        falloff = [fade(WHITE, a) for a in (0.3, 0.9, 0.55, 0.2, 0)]
        ink = Radial((128, 128), rng.uniform(95, 126), falloff)
        c.fill(polygon([(128, 128), *tips]), ink, blur=0.9)
    return c.image()


def firefly() -> Image:
    c = Canvas(48, 48)
    c.flood(Radial((24, 24), 23, [fade(WHITE, a) for a in (0.8, 0.34, 0.12, 0.03, 0)]))
    c.fill(oval(24, 24, 3.6), WHITE, blur=0.7)
    return c.image()


def moon() -> Image:
    c = Canvas(40, 40, 2)
    c.fill(oval(20, 20, 16) - oval(27, 15, 14.5), "#fff0d6")
    return c.image()


def stars() -> Image:
    c, rng = Canvas(560, 260, 1.25, wrap=True), Random(8)
    for i in range(120):
        x, y = rng.uniform(0, 560), rng.uniform(6, 254)
        ink = fade("#fff0e0", rng.uniform(0.4, 1) * min(1, (260 - y) / 90))
        c.fill(oval(x, y, rng.uniform(0.5, 1.05)), ink)
        if i % 13 == 0:
            for angle in range(0, 360, 90):
                c.fill(leaf(x, y, 4.2, angle, 0.2), ink)
    return c.image()
