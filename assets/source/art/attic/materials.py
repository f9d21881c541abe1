"""The house's palette, and the inked and grained fills that hold its style together."""

from random import Random

from ..canvas import Canvas
from ..color import Ink, Linear, horizontal, ramp
from ..shapes import Shape, box, svg

INK = "#34202a"
WOOD = ["#3c2630", "#633c34", "#8f5a3c", "#bc824c", "#e0b070"]
CLOTH = ["#a84444", "#3c7478", "#d09c48", "#5c5484", "#6c8450", "#c87450", "#dcc8a0"]


def inked(c: Canvas, shape: Shape, ink: Ink, width: float = 1.6) -> None:
    c.fill(shape, ink)
    c.line(shape, INK, width)


def brass(left: float, right: float) -> Linear:
    return horizontal(left, right, "#d09838", "#ffe494", "#dca440", "#a06c2c")


def plank(
    c: Canvas, rng: Random, rect: tuple[float, float, float, float], tone: float
) -> None:
    """A board grained along its longer side; `tone` runs from dark to pale."""
    x, y, w, h = rect
    board = box(x, y, w, h, 1.5)
    tone += rng.uniform(-0.04, 0.04)
    c.fill(board, ramp(WOOD, tone))
    with c.inside(board):
        for _ in range(int(w * h / 1100) + 2):
            u, v = x + rng.random() * w, y + rng.random() * h
            run, bow = rng.uniform(14, 50), rng.uniform(-3, 3)
            if w > h:
                grain = f"M{u - run} {v} Q{u} {v + bow} {u + run} {v}"
            else:
                grain = f"M{u} {v - run} Q{u + bow} {v} {u} {v + run}"
            c.line(svg(grain), ramp(WOOD, tone + rng.choice((-0.08, 0.07))), 1.2)
        c.fill(board - board.moved(2.5, 2.5), ramp(WOOD, tone + 0.12))
    c.line(board, ramp(WOOD, tone - 0.3), 1.5)


def books(c: Canvas, rng: Random, left: float, right: float, shelf: float) -> None:
    x = left
    while x < right - 9:
        w, h = min(rng.uniform(9, 18), right - x), rng.uniform(36, 54)
        inked(c, box(x, shelf - h, w, h, 2), rng.choice(CLOTH), 1.2)
        for y in (shelf - h + 7, shelf - 10):
            c.fill(box(x + 2, y, w - 4, 2), "#f4d890b0")
        x += w + (16 if rng.random() < 0.08 else 0)
