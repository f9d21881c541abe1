"""Outlines to fill or stroke. Angles are degrees clockwise from +x; y points down."""

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass
from random import Random

import numpy as np
import skia  # type: ignore[import-not-found]

from .color import Point

Joint = tuple[float, float, float]
"""x, y and thickness at one point of a limb."""


@dataclass(frozen=True)
class Shape:
    path: skia.Path

    def __or__(self, other: "Shape") -> "Shape":
        return Shape(skia.Op(self.path, other.path, skia.kUnion_PathOp))

    def __sub__(self, other: "Shape") -> "Shape":
        return Shape(skia.Op(self.path, other.path, skia.kDifference_PathOp))

    def moved(self, dx: float, dy: float) -> "Shape":
        path = skia.Path()
        path.addPath(self.path, dx, dy)
        path.setFillType(self.path.getFillType())
        return Shape(path)


def polar(x: float, y: float, length: float, angle: float) -> Point:
    turn = math.radians(angle)
    return x + length * math.cos(turn), y + length * math.sin(turn)


def svg(data: str) -> Shape:
    """Parse SVG path data: absolute M, L, Q, C and Z, one letter a segment."""
    path = skia.Path()
    verbs = {
        "M": path.moveTo,
        "L": path.lineTo,
        "Q": path.quadTo,
        "C": path.cubicTo,
        "Z": path.close,
    }
    for verb, numbers in re.findall(r"([A-Z])([^A-Z]*)", data):
        verbs[verb](*map(float, numbers.split()))
    return Shape(path)


def polygon(points: Sequence[Point], *, closed: bool = True) -> Shape:
    return Shape(skia.Path().addPoly([skia.Point(*p) for p in points], closed))


def segment(x0: float, y0: float, x1: float, y1: float) -> Shape:
    return polygon([(x0, y0), (x1, y1)], closed=False)


def oval(x: float, y: float, rx: float, ry: float | None = None) -> Shape:
    ry = rx if ry is None else ry
    return Shape(skia.Path().addOval(skia.Rect(x - rx, y - ry, x + rx, y + ry)))


def box(x: float, y: float, w: float, h: float, radius: float = 0) -> Shape:
    rect = skia.Rect.MakeXYWH(x, y, w, h)
    return Shape(skia.Path().addRoundRect(rect, radius, radius))


def leaf(x: float, y: float, length: float, angle: float, plump: float = 0.4) -> Shape:
    """A pointed leaf growing from (x, y)."""
    middle = polar(x, y, length * 0.45, angle)
    path = skia.Path().moveTo(x, y)
    path.quadTo(
        *polar(*middle, length * plump, angle - 90), *polar(x, y, length, angle)
    )
    path.quadTo(*polar(*middle, length * plump, angle + 90), x, y)
    return Shape(path.close())


def blade(x: float, y: float, height: float, lean: float, width: float) -> Shape:
    """A grass blade rooted at (x, y), its tip `lean` to the side."""
    bend = y - height * 0.65
    path = skia.Path().moveTo(x - width / 2, y)
    path.quadTo(x - width / 2 + lean * 0.15, bend, x + lean, y - height)
    path.quadTo(x + width / 2 + lean * 0.2, bend, x + width / 2, y)
    return Shape(path.close())


def spline(joints: Sequence[Joint], steps: int = 10) -> list[Joint]:
    """Sample the Catmull-Rom curve through `joints`."""
    knots = np.array([joints[0], *joints, joints[-1]], dtype=float)
    samples: list[Joint] = []
    for i in range(len(joints) - 1):
        a, b, c, d = knots[i : i + 4]
        for t in np.arange(steps) / steps:
            cubic = 2 * a - 5 * b + 4 * c - d + t * (3 * (b - c) + d - a)
            x, y, width = b + 0.5 * t * (c - a + t * cubic)
            samples.append((x, y, width))
    return [*samples, joints[-1]]


def limb(*joints: Joint) -> Shape:
    """A smooth, tapering branch through `joints`."""
    spine = spline(joints)
    left, right = [], []
    for i, (x, y, width) in enumerate(spine):
        before, after = spine[max(i - 1, 0)], spine[min(i + 1, len(spine) - 1)]
        angle = math.degrees(math.atan2(after[1] - before[1], after[0] - before[0]))
        left.append(polar(x, y, width / 2, angle - 90))
        right.append(polar(x, y, width / 2, angle + 90))
    return polygon(left + right[::-1])


def blob(rng: Random, x: float, y: float, rx: float, ry: float, wobble: float) -> Shape:
    """An ellipse whose radius strays by the fraction `wobble`."""
    units = [polar(0, 0, 1 + rng.uniform(-wobble, wobble), i * 36) for i in range(10)]
    points = [(x + u * rx, y + v * ry) for u, v in units]
    path = skia.Path()
    for i in range(len(points) + 1):
        (ax, ay), (bx, by) = points[i - 1], points[i % len(points)]
        if i == 0:
            path.moveTo((ax + bx) / 2, (ay + by) / 2)
        else:
            path.quadTo(ax, ay, (ax + bx) / 2, (ay + by) / 2)
    return Shape(path.close())
