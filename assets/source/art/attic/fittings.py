"""The large props: ways in and out, and furniture."""

from random import Random

from PIL.Image import Image

from ..canvas import Canvas
from ..color import Radial, horizontal, vertical
from ..shapes import box, leaf, oval, polar, polygon, segment, svg
from .materials import INK, WOOD, brass, inked, plank

IRON = "#4c485c"


def door() -> Image:
    c, rng = Canvas(150, 280), Random(1)
    frame = svg("M3 278 L3 74 C3 -21 147 -21 147 74 L147 278 Z")
    inked(c, frame, horizontal(0, 150, WOOD[3], WOOD[2]), 2)
    boards = svg("M16 277 L16 76 C16 -4 134 -4 134 76 L134 277 Z")
    with c.inside(boards):
        for x in range(15, 134, 24):
            plank(c, rng, (x, 0, 24, 280), 0.5)
        c.fill(boards - boards.moved(4, 7), "#24142860")
    c.line(boards, INK, 2)
    for y in (88, 226):
        inked(c, box(12, y - 5, 62, 10, 2) | leaf(68, y, 28, 0, 0.6), IRON, 1.2)
        for x in (22, 42, 62):
            c.fill(oval(x, y, 1.8), "#a09cb0")
    inked(c, box(108, 142, 18, 46, 8), brass(108, 126), 1.2)
    inked(c, oval(117, 154, 8), brass(109, 125), 1.2)
    c.fill(oval(117, 172, 3) | polygon([(117, 171), (120, 182), (114, 182)]), INK)
    return c.image()


def ladder() -> Image:
    c, rng = Canvas(92, 430), Random(2)
    for y in range(34, 410, 45):
        plank(c, rng, (3, y, 86, 10), 0.66)
    for x in (11, 69):
        plank(c, rng, (x, 1, 12, 428), 0.76)
        for y in range(39, 415, 45):
            c.fill(oval(x + 6, y, 1.7), INK)
    return c.image()


def trapdoor() -> Image:
    """Open, with the top of the ladder poking through."""
    c, rng = Canvas(170, 120), Random(3)
    for x in range(28, 140, 23):
        plank(c, rng, (x, 4, 23, 68), 0.6)
    for y in (14, 50):
        plank(c, rng, (26, y, 119, 10), 0.74)
    inked(c, polygon([(24, 70), (146, 70), (167, 117), (3, 117)]), WOOD[3])
    hole = polygon([(32, 76), (138, 76), (153, 110), (17, 110)])
    inked(c, hole, vertical(76, 110, "#24141e", "#b86c38"))
    plank(c, rng, (60, 88, 50, 7), 0.8)
    for x in (55, 106):
        plank(c, rng, (x, 66, 9, 44), 0.9)
    return c.image()


def window() -> Image:
    c, rng = Canvas(150, 150), Random(4)
    for angle in range(0, 360, 90):
        with c.at(75, 75, angle):
            inked(c, box(-9, -73, 18, 20, 3), WOOD[3])
    inked(c, oval(75, 75, 67), vertical(8, 142, WOOD[3], WOOD[2]), 2)
    glass = oval(75, 75, 55)
    with c.inside(glass):
        c.flood(vertical(20, 130, "#242c64", "#4c5ca0", "#b090b8"))
        for _ in range(26):
            c.fill(oval(rng.uniform(20, 130), rng.uniform(20, 100), 0.9), "#fff4dc")
        c.fill(oval(98, 52, 20), "#fff4dc50", blur=7)
        c.fill(oval(98, 52, 12), "#fff4dc")
        c.fill(oval(44, 132, 54, 26) | oval(116, 134, 44, 22), "#2c3460")
    c.line(glass, INK, 2)
    inked(c, box(72, 19, 6, 112) | box(19, 72, 112, 6), WOOD[3], 1.4)
    return c.image()


def painting() -> Image:
    c = Canvas(170, 140)
    c.line(svg("M50 30 L85 5 L120 30"), "#d8bc88", 2)
    inked(c, oval(85, 5, 3.5), "#f0c868", 1)
    frame = box(9, 28, 152, 104, 3) | oval(85, 29, 17, 9) | oval(85, 131, 14, 7)
    for x in (13, 157):
        frame = frame | oval(x, 32, 10) | oval(x, 128, 10)
    inked(c, frame, brass(0, 170))
    c.line(box(16, 35, 138, 90), "#a06c2c", 1.5)
    view = box(22, 41, 126, 78)
    with c.inside(view):
        c.flood(vertical(41, 100, "#7c8cb4", "#f8c498"))
        c.fill(oval(122, 88, 13), "#fff0c0")
        c.fill(box(0, 94, 170, 40), vertical(94, 120, "#54909c", "#2c5474"))
        c.fill(svg("M50 92 L100 92 L91 104 L58 104 Z"), WOOD[1])
        c.line(segment(75, 92, 75, 49), WOOD[1], 1.6)
        c.fill(svg("M77 52 Q98 70 96 88 L77 88 Z M73 58 L73 88 L54 88 Z"), "#fff4e0")
        c.fill(leaf(75, 50, 11, 0), "#c84444")
        for x, y in [(30, 102), (60, 109), (104, 104), (122, 112)]:
            c.line(svg(f"M{x} {y} Q{x + 7} {y - 4} {x + 16} {y}"), "#c4e0dc", 1.2)
    c.line(view, INK, 1.6)
    return c.image()


def chest(*, opened: bool) -> Image:
    c, rng = Canvas(170, 160), Random(5)
    if opened:
        inked(c, svg("M14 88 L8 22 Q85 -8 162 22 L156 88 Z"), WOOD[2], 2)
        lining = svg("M24 84 L19 29 Q85 4 151 29 L146 84 Z")
        inked(c, lining, Radial((85, 92), 84, ["#ffc870", "#b04448", "#70283c"]))
        for _ in range(70):
            u, v = polar(0, 0, rng.random() ** 0.5, rng.uniform(180, 360))
            coin = oval(85 + u * 60, 90 + v * 20, 7, 4)
            c.fill(coin, rng.choice(("#ffe494", "#f0c050")))
            c.line(coin, "#b07c2c", 1)
    else:
        lid = svg("M10 90 C8 54 22 42 40 42 L130 42 C148 42 162 54 160 90 Z")
        with c.inside(lid):
            for row in range(3):
                plank(c, rng, (0, 42 + row * 16, 170, 16), 0.74 - row * 0.07)
        c.line(lid, INK, 2)
    for x in (16, 132):
        inked(c, box(x, 146, 22, 12, 4), WOOD[1])
    for row in range(3):
        plank(c, rng, (12, 90 + row * 20, 146, 20), 0.56 - row * 0.05)
    c.line(box(12, 90, 146, 60, 2), INK, 2)
    top = 90 if opened else 41
    for x in (34, 122):
        inked(c, box(x, top, 14, 151 - top, 2), brass(x, x + 14), 1.3)
        for y in range(top + 12, 148, 18):
            c.fill(oval(x + 7, y, 1.7), "#845424")
    inked(c, box(8, 86, 154, 8, 3), brass(8, 162), 1.3)
    inked(c, svg("M72 86 L98 86 L98 108 Q85 124 72 108 Z"), brass(72, 98), 1.3)
    c.fill(oval(85, 99, 3.5) | polygon([(85, 98), (88, 110), (82, 110)]), INK)
    return c.image()
