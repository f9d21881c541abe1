"""Leaves, needles and fronds, lit from the upper left."""

import math
from collections.abc import Sequence
from random import Random

from .canvas import Canvas
from .color import Ink, Linear, ramp
from .shapes import blob, leaf, limb, oval, polar, polygon, spline

Lobe = tuple[float, float, float, float]
"""Centre and radii of a mass of leaves."""


def leafy(c: Canvas, rng: Random, lobe: Lobe, ink: Ink, size: float) -> None:
    """A flat mass fringed with drooping leaves `size` long."""
    x, y, rx, ry = lobe
    c.fill(oval(x, y, rx * 0.92, ry * 0.92), ink)
    count = int((rx + ry) * 8 / size) + 3
    for i in range(count):
        angle = (i + rng.random()) * 360 / count
        swell = 0.84 + 0.07 * math.sin(math.radians(angle * 5) + x)
        u, v = polar(0, 0, swell + rng.uniform(-0.08, 0.03), angle)
        heading = math.degrees(math.atan2(v + 0.45, u)) + rng.uniform(-28, 28)
        length = size * rng.uniform(0.8, 1.25)
        c.fill(leaf(x + u * rx, y + v * ry, length, heading, 0.52), ink)


def clump(
    c: Canvas, rng: Random, lobe: Lobe, tones: Sequence[str], light: float, size: float
) -> None:
    """A rounded mass. `tones` run dark to pale; `light` picks the middle one."""
    x, y, rx, ry = lobe
    for step, shrink in enumerate((1.0, 0.78, 0.5)):
        level = light + (step - 1) * 0.14
        cx, cy = x - rx * (1 - shrink) * 0.5, y - ry * (1 - shrink) * 0.8
        shades = [ramp(tones, level + 0.09), ramp(tones, level - 0.07)]
        ink = Linear((cx - rx * 0.5, cy - ry), (cx + rx * 0.3, cy + ry), shades)
        leafy(c, rng, (cx, cy, rx * shrink, ry * shrink), ink, size)
    for _ in range(int(rx * ry * 1.1 / size**2)):
        u, v = polar(0, 0, math.sqrt(rng.random()) * 0.8, rng.uniform(0, 360))
        tone = ramp(tones, light + 0.17 - 0.2 * v - 0.1 * u)
        heading = 90 - u * 70 + rng.uniform(-25, 25)
        c.fill(leaf(x + u * rx, y + v * ry - 3, size * 0.75, heading, 0.48), tone)


def bough(c: Canvas, rng: Random, lobe: Lobe, ink: Ink) -> None:
    """One skirt of a conifer: apex, half-width and drop."""
    x, y, reach, drop = lobe
    for side in (-1, 1):
        tip = reach * rng.uniform(0.88, 1.08) * side
        sweep = [(x, y, 0.0), (x + tip * 0.42, y + drop * 0.55, 0.0)]
        edge = spline([*sweep, (x + tip, y + drop * 0.88, 0.0)], 5)
        outline = [(px, py) for px, py, _ in edge]
        c.fill(polygon([*outline, (x - side, y + drop * 0.9), (x - side, y)]), ink)
        count = int(reach / 3.6) + 2
        for i in range(count):
            t = i / count
            root = (x + tip * t * 0.82, y + drop * (0.62 + 0.14 * t))
            length = drop * rng.uniform(0.42, 0.62) * (1 - 0.25 * t)
            c.fill(leaf(*root, length, 90 - side * (6 + 52 * t), 0.24), ink)


def frond(
    c: Canvas, x: float, y: float, length: float, angle: float, curl: float, ink: Ink
) -> None:
    """A fern frond that sets off at `angle` and turns through `curl`."""
    steps = 17
    spine = []
    for i in range(steps):
        t = i / steps
        spine.append((x, y, length * 0.018 * (1.2 - t)))
        heading = angle + curl * t**1.4
        if i > 1:
            span = length * 0.2 * math.sin(math.pi * (0.2 + 0.78 * t))
            for side in (-62, 62):
                c.fill(leaf(x, y, span, heading + side, 0.24), ink)
        x, y = polar(x, y, length / steps * (1.3 - 0.65 * t), heading)
    c.fill(limb(*spine), ink)


def moss(c: Canvas, rng: Random, lobe: Lobe, ink: Ink) -> None:
    """Dab a ragged patch over what is already drawn."""
    x, y, rx, ry = lobe
    c.glaze(ink, blob(rng, x, y, rx, ry, 0.12))
    for _ in range(int(rx + ry)):
        u, v = polar(0, 0, rng.uniform(0.85, 1.1), rng.uniform(0, 360))
        c.glaze(ink, oval(x + u * rx, y + v * ry, rng.uniform(0.7, 2.2)))
