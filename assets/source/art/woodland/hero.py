"""A child in a red hood, and the Aseprite-style JSON that names the frames."""

import json

from PIL.Image import Image

from ..canvas import Canvas
from ..color import Linear
from ..shapes import oval, segment, svg
from ..sheet import grid

WIDTH, HEIGHT = 32, 48
FACINGS = ("down", "up", "side")
# Stride and bob of two idle frames, then four of walking.
POSES = ((0, 0), (0, 1), (1, 1), (0, -1), (-1, 1), (0, -1))
IDLE_FRAMES = 2
RED = Linear((-9, -42), (12, -8), ["#f4705a", "#d63f48", "#a82c48"])
SKIN, HAIR, DARK, BOOT = "#ffd9b4", "#7a4430", "#3a2234", "#5a3630"


def _legs(c: Canvas, facing: str, stride: int) -> None:
    for side in (-1, 1):
        if facing == "side":
            hip, x, y = side, side * (1.5 + stride * 4), -3.5 - abs(stride) * 0.5
        else:
            hip, x, y = side * 3, side * 3.5, -3.5 - 3 * (side == stride)
        c.line(segment(hip, -12, x, y - 1), "#f0e2cc", 3)
        c.fill(oval(x + (facing == "side"), y, 3, 2.4), BOOT)


def _cloak(c: Canvas, facing: str, stride: int) -> None:
    if facing == "side":
        flare = -10 - 2 * abs(stride)
        c.fill(
            svg(f"M-4 -25 L4 -25 Q8 -17 7 -10 Q-2 -7 {flare} -11 Q-8 -19 -4 -25"), RED
        )
        c.line(segment(0, -20, -stride * 3, -15), "#982844", 3.6)
        c.fill(oval(-stride * 4, -13.4, 2), SKIN)
        return
    for side in (-1, 1):
        c.fill(oval(side * 10, -14 + side * stride * 1.6, 2.1), SKIN)
    c.fill(svg("M-5 -25 L5 -25 Q10 -19 10 -10 Q0 -6 -10 -10 Q-10 -19 -5 -25"), RED)
    if facing == "down":
        c.fill(svg("M0 -22 L4.5 -8.5 Q0 -7.5 -4.5 -8.5 Z"), "#fbeed6")
        c.fill(oval(0, -20, 1.7), "#ffd25e")
    else:
        c.line(svg("M-3 -18 L-4 -10 M3 -18 L4 -10"), "#98284480", 1)


def _head(c: Canvas, facing: str) -> None:
    c.fill(oval(0, -22.5, 7, 2.6), "#8c2440")
    if facing == "side":
        hood = "M-14 -38 Q-6 -44 3 -42 C14 -39 13 -23 2 -22 Q-11 -22 -11 -33 Z"
    else:
        hood = (
            "M0 -44 C9 -41 12 -35 12 -30 C11 -19 -11 -19 -12 -30 C-12 -35 -9 -41 0 -44"
        )
    c.fill(svg(hood), RED)
    if facing == "up":
        c.line(svg("M0 -41 Q1.5 -33 0 -25"), "#a82c48", 1)
        return
    x, reach = (5.5, 5.8) if facing == "side" else (0, 8.4)
    face = oval(x, -30, reach, 7)
    c.line(face, "#982844", 1.6)
    c.fill(face, SKIN)
    with c.inside(face):
        c.fill(oval(x - 5, -37, 7, 5) | oval(x + 6, -37.5, 6, 4.5), HAIR)
        for eye in (7.5,) if facing == "side" else (-3.5, 3.5):
            c.fill(oval(eye, -29.5, 1.2, 1.7), DARK)
            c.fill(
                oval(5 if facing == "side" else eye * 1.6, -26.6, 1.8, 1.1), "#f89a8a"
            )


def sheet() -> Image:
    frames = []
    for facing in FACINGS:
        for stride, bob in POSES:
            c = Canvas(WIDTH, HEIGHT)
            with c.at(16, 47):
                _legs(c, facing, stride)
            with c.at(16, 47 + bob):
                _cloak(c, facing, stride)
                _head(c, facing)
            frames.append(c.image())
    return grid(frames, len(POSES))


def atlas() -> str:
    size = {"w": WIDTH, "h": HEIGHT}
    frames, tags = [], []
    for row, facing in enumerate(FACINGS):
        for action, columns, duration in (
            ("idle", range(IDLE_FRAMES), 500),
            ("walk", range(IDLE_FRAMES, len(POSES)), 130),
        ):
            name, first = f"{action}_{facing}", row * len(POSES) + columns[0]
            last = first + len(columns) - 1
            tags.append(
                {"name": name, "from": first, "to": last, "direction": "forward"}
            )
            frames += [
                {
                    "filename": f"{name}_{i}",
                    "frame": {"x": column * WIDTH, "y": row * HEIGHT, **size},
                    "rotated": False,
                    "trimmed": False,
                    "spriteSourceSize": {"x": 0, "y": 0, **size},
                    "sourceSize": size,
                    "duration": duration,
                }
                for i, column in enumerate(columns)
            ]
    meta = {
        "image": "hero.png",
        "format": "RGBA8888",
        "size": {"w": WIDTH * len(POSES), "h": HEIGHT * len(FACINGS)},
        "scale": "1",
        "frameTags": tags,
    }
    return json.dumps({"frames": frames, "meta": meta}, indent=1) + "\n"
