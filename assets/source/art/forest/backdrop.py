"""The ground, and the strips that repeat sideways behind and before the trees."""

import math
from random import Random

from PIL.Image import Image

from ..canvas import Canvas
from ..color import fade, ramp, vertical
from ..foliage import bough, frond, leafy
from ..shapes import Shape, blade, blob, box, leaf, oval, polygon, segment, svg

MEADOW = ["#7c9a72", "#4f8468", "#32695f", "#214f55", "#173a49", "#112a3d"]
NIGHT = "#0c1429"

Waves = list[tuple[int, float, float]]
"""Cycles per strip, amplitude and phase of each term of a skyline."""


def _height(c: Canvas, x: float, waves: Waves) -> float:
    return sum(a * math.sin(math.tau * n * x / c.width + p) for n, a, p in waves)


def _land(c: Canvas, level: float, waves: Waves) -> Shape:
    top = [(x, level + _height(c, x, waves)) for x in range(-2, c.width + 3, 2)]
    return polygon([*top, (c.width + 2, c.height + 2), (-2, c.height + 2)])


def clouds() -> Image:
    c, rng = Canvas(1000, 130, 1.25, wrap=True), Random(3)
    for x, y, span in [(90, 50, 130), (330, 108, 100), (600, 72, 150), (850, 116, 90)]:
        ink = vertical(y - 26, y + 3, "#a8679c", "#dc84a0", "#ffb9a0")
        cloud = oval(x, y, span, 3)
        for i in range(11):
            t = (i - 5) / 6.5
            rise = (1 - abs(t)) ** 1.3 * rng.uniform(10, 25) + 2
            cloud |= oval(x + t * span, y, rise + 13, rise) - box(
                x - 300, y + 1, 600, 40
            )
        c.fill(cloud, ink)
        c.fill(oval(x + span * 0.5, y + 9, span * 0.55, 1.6), "#ffb9a0c0")
    return c.image()


def hills() -> Image:
    c = Canvas(1200, 150, wrap=True)
    far = [(2, 18.0, 0.4), (5, 13.0, 2.0), (11, 5.0, 1.0), (23, 1.8, 0.0)]
    near = [(3, 13.0, 3.0), (7, 7.0, 0.5), (17, 2.4, 2.0)]
    c.fill(_land(c, 44, far), vertical(10, 100, "#a5699c", "#eb9c98"))
    c.fill(_land(c, 76, near), vertical(50, 140, "#8f5f98", "#d88c98"))
    return c.image()


def treeline() -> Image:
    """Pale grey, for a scene to tint by distance."""
    c, rng = Canvas(720, 170, 2, wrap=True), Random(12)
    waves = [(2, 6.0, 1.0), (3, 4.0, 0.0)]
    ink = vertical(50, 140, "#bcc4dc", "#ffffff")
    for i in range(46):
        x = (i + rng.uniform(-0.4, 0.4)) * 720 / 46
        tall = rng.uniform(36, 84) + 3 * _height(c, x, waves)
        top = 132 - tall
        if rng.random() < 0.72:
            foot = tall * 0.2
            c.fill(polygon([(x, top), (x + foot, 150), (x - foot, 150)]), ink)
            for y in range(3, int(tall), 6):
                bough(c, rng, (x, top + y, 3.5 + y * 0.25, 11), ink)
        else:
            for dx, y, r in [(0, 92, 12), (-11, 106, 13), (11, 108, 14), (0, 122, 24)]:
                leafy(c, rng, (x + dx, y, r, r * 0.85), ink, 4.5)
    for x in range(0, 720, 16):
        leafy(c, rng, (x, rng.uniform(128, 138), 14, 10), ink, 4)
    c.fill(_land(c, 134, [(2, 2.0, 0.0)]), ink)
    return c.image()


def meadow() -> Image:
    c, rng = Canvas(640, 200, 2, wrap=True), Random(4)
    for row, level in enumerate((16, 34, 58, 88, 122, 158)):
        waves = [(1, 3.0 + row, row * 2.1), (3, 1.5 + row * 0.4, row * 1.3)]
        t, size = row / 6, 4 + row * 1.7
        tones = [ramp(MEADOW, t), ramp(MEADOW, t + 0.24)]
        ink = vertical(level - 10, level + 40, *tones)
        c.fill(_land(c, level, waves), ink)
        for _ in range(520 - row * 50):
            x = rng.uniform(0, 640)
            y = level + _height(c, x, waves) + 2
            tall = (
                size * rng.uniform(0.5, 1.2) * (1 + 0.4 * math.sin(x * math.tau / 80))
            )
            c.fill(blade(x, y, tall, rng.uniform(-0.4, 0.6) * size, size * 0.26), ink)
        for _ in range(26):
            x, y = rng.uniform(0, 640), level + rng.uniform(10, 26)
            for lean in (-0.4, 0.05, 0.5):
                tuft = blade(x + lean * 3, y, size * 0.7, lean * size, size * 0.16)
                c.fill(tuft, ramp(MEADOW, t - 0.04))
    c.glaze(vertical(170, 198, fade(MEADOW[-1], 0), MEADOW[-1]))
    return c.image()


def earth() -> Image:
    """What lies below the verge."""
    c = Canvas(4, 4)
    c.flood(NIGHT)
    return c.image()


def verge() -> Image:
    """Foreground grass and ferns in silhouette."""
    c, rng = Canvas(640, 90, 2, wrap=True), Random(9)
    for level, ink in ((66, "#10233a"), (76, NIGHT)):
        c.fill(_land(c, level, [(2, 4.0, level), (5, 2.0, 0.0)]), ink)
        for _ in range(300):
            x, tall = rng.uniform(0, 640), 12 + 30 * rng.random() ** 3
            c.fill(blade(x, level + 6, tall, rng.uniform(-11, 13), 3.4), ink)
        for _ in range(7):
            x, side = rng.uniform(0, 640), rng.choice((-1, 1))
            frond(c, x, level + 4, rng.uniform(36, 52), side * 10 - 90, side * 70, ink)
    return c.image()


def pond() -> Image:
    c, rng = Canvas(280, 76, 2), Random(6)
    water = svg(
        "M14 36 C14 22 58 20 84 14 C120 6 190 10 206 20 C218 28 266 26 266 42 "
        "C266 58 214 58 186 63 C140 71 84 66 66 56 C52 49 14 50 14 36 Z"
    )
    c.line(water, "#1b434e", 7, blur=1.5)
    c.fill(water, vertical(10, 68, "#ffd2a0", "#ee9690", "#a0629a", "#524488"))
    with c.inside(water):
        c.fill(water - water.moved(1, 5), "#35506a")
        for _ in range(26):
            x, y = rng.uniform(20, 260), rng.uniform(20, 64)
            c.fill(oval(x, y, rng.uniform(6, 22), 0.55), "#ffe6c870")
        for y in range(20, 52, 4):
            glint = oval(130 + rng.uniform(-7, 7), y, 27 - y * 0.4, 1.1)
            c.fill(glint, fade("#fff6d8", 1.2 - y / 60))
    for x, y, r in [
        (62, 38, 11),
        (84, 47, 8),
        (206, 44, 12),
        (186, 53, 8),
        (230, 39, 7),
    ]:
        pad = oval(x, y, r, r * 0.32) - polygon(
            [(x, y), (x + r, y + 1), (x + 5, y + 6)]
        )
        c.fill(pad.moved(0.5, 1.2), "#3a3c70")
        c.fill(pad, "#4a8a6c")
    for x, y in [(204, 43), (61, 37)]:
        for angle in (-165, -15, -135, -45, -108, -72):
            c.fill(leaf(x, y, 8, angle), vertical(y - 7, y, "#fff4f0", "#f49ab4"))
    for x, y, tall in [(22, 48, 36), (29, 51, 44), (37, 52, 31), (252, 55, 33)]:
        c.line(segment(x, y, x + 1.5, y - tall), "#1b434e", 1)
        c.fill(box(x - 0.5, y - tall + 3, 3.4, 9, 1.7), "#5c3446")
        for lean in (-9, -4, 7):
            c.fill(blade(x, y + 2, tall * rng.uniform(0.5, 0.8), lean, 2.6), "#1f5053")
    for x, y, r in [(96, 66, 8), (109, 68, 5), (222, 60, 6)]:
        stone = blob(rng, x, y, r, r * 0.6, 0.15)
        c.fill(stone, vertical(y - r * 0.6, y + r * 0.4, "#8d84a4", "#353f62"))
    return c.image()
