"""The cottage, the lights, the owl and the dialogue panel."""

from random import Random

from PIL.Image import Image

from ..canvas import Canvas
from ..color import Linear, Radial, horizontal, ramp, vertical
from ..foliage import clump, moss
from ..shapes import blade, box, leaf, oval, polar, segment, svg
from .plants import GREEN

TIMBER, IRON = "#6c4638", "#3a3244"


def rock() -> Image:
    c = Canvas(48, 36)
    body = svg("M3 28 Q3 14 13 6 Q24 0 35 7 Q45 16 45 28 Q26 40 3 28 Z")
    c.fill(body, Linear((10, 6), (38, 36), ["#a4a8b0", "#5c6480"]))
    c.glaze("#ccccc4", svg("M4 17 L12 2 L34 3 L32 14 L18 20 Z"))
    c.glaze("#48507060", svg("M32 14 L36 4 L48 20 L46 36 L34 36 Z"))
    moss(c, Random(1), (9, 29, 8, 4), "#4c8c58")
    return c.image()


def _walls(c: Canvas, rng: Random) -> None:
    c.fill(box(20, 90, 152, 82, 3), vertical(100, 134, "#b89880", "#f8e8c4"))
    for x in (20, 72, 115, 167):
        c.fill(box(x, 96, 5, 72), TIMBER)
    for x in range(18, 170, 13):
        c.fill(box(x, 162, 13.5, 11, 4), ramp(["#7c8090", "#b0acac"], rng.random()))
    door = svg("M82 172 L82 138 C82 118 110 118 110 138 L110 172 Z")
    c.line(door, TIMBER, 4)
    c.fill(door, vertical(122, 172, "#2c6878", "#48989c"))
    c.line(svg("M91 126 L91 171 M101 126 L101 171"), "#24546490", 1)
    c.fill(oval(105, 151, 2), "#ffd25e")
    c.fill(box(78, 170, 36, 5, 2), "#b8b4ac")
    for x in (36, 131):
        c.fill(box(x - 2, 122, 29, 27, 4), TIMBER)
        c.fill(box(x + 1, 125, 23, 21, 2), vertical(125, 146, "#ffbc5c", "#fff0b0"))
        c.line(
            svg(f"M{x + 12.5} 125 L{x + 12.5} 146 M{x} 135 L{x + 25} 135"), TIMBER, 2
        )
        c.fill(box(x - 3, 150, 31, 7, 2), "#9c6444")
        for i in range(7):
            c.fill(oval(x + i * 4.2, 149, 3.2), "#3a8656")
            c.fill(
                oval(x + i * 4.2, 146 + i % 2 * 3, 1.7), ("#f0606c", "#fff0e0")[i % 2]
            )


def cottage() -> Image:
    c, rng = Canvas(192, 176), Random(5)
    _walls(c, rng)
    roof = svg("M36 22 Q96 30 156 22 Q166 74 188 106 Q96 120 4 106 Q26 74 36 22 Z")
    c.fill(roof.moved(0, 4), "#54303a")
    with c.inside(roof):
        c.flood("#843c44")
        for row in range(8, -1, -1):
            for column in range(14):
                x, y = column * 15 - row % 2 * 7.5, 14 + row * 11
                tone = ramp(
                    ["#f09060", "#ac4848"], x / 330 + row / 26 + rng.random() / 5
                )
                c.fill(box(x, y + 1.5, 15, 15, 6), "#78344090")
                c.fill(box(x + 0.4, y - 4, 14.2, 19, 6), tone)
    c.line(svg("M36 22 Q96 30 156 22"), "#843c44", 6)
    c.fill(box(126, 8, 20, 40, 3), horizontal(126, 146, "#bcb8b4", "#74788c"))
    c.line(svg("M127 22 L138 22 M134 31 L145 31 M127 40 L137 40"), "#5c607880", 1)
    c.fill(box(123, 3, 26, 9, 3), "#ccc8c0")
    c.fill(oval(136, 6.5, 8, 2), IRON)
    c.fill(svg("M76 92 L76 72 L96 54 L116 72 L116 92 Z"), "#f0dcb8")
    c.line(svg("M72 75 L96 53 L120 75"), "#6c3440", 5)
    c.fill(oval(96, 77, 9), "#ffd884")
    c.line(oval(96, 77, 9), TIMBER, 2.5)
    c.line(svg("M96 68 L96 86 M87 77 L105 77"), TIMBER, 1.5)
    for lobe in [(19, 146, 9, 9), (18, 161, 12, 9), (175, 163, 11, 8)]:
        clump(c, rng, lobe, GREEN, 0.5, 5)
    return c.image()


def lantern(lit: bool) -> Image:
    c = Canvas(32, 64)
    c.fill(oval(16, 59, 7, 4), "#8c909c")
    c.fill(box(13.5, 26, 5, 34, 2), horizontal(13, 19, "#a87450", TIMBER))
    glass = svg("M7 12 L25 12 L22 28 L10 28 Z")
    flame = Radial((16, 21), 11, ["#fffce0", "#ffd45e", "#f89440"])
    c.fill(glass, flame if lit else vertical(12, 28, "#465874", "#8ca8b4"))
    c.fill(box(14.5, 22, 3, 6), "#fff4dc")
    c.line(glass, IRON, 2)
    c.fill(svg("M3 13 Q11 10 16 4 Q21 10 29 13 Z"), IRON)
    c.fill(oval(16, 4, 2), IRON)
    return c.image()


def campfire(frame: int) -> Image:
    """Frame 0 is cold; 1 to 3 burn."""
    c = Canvas(40, 48)
    c.fill(oval(20, 37, 15, 7), "#a8502c" if frame else "#4c4044")
    for angle in sorted(range(0, 360, 36), key=lambda a: polar(0, 0, 1, a)[1]):
        u, v = polar(0, 0, 1, angle)
        x, y = 20 + u * 15, 37 + v * 7
        c.fill(oval(x, y, 4.4, 3.3), vertical(y - 3, y + 3, "#c4c0bc", "#646880"))
    c.line(segment(12, 39, 27, 32), TIMBER, 4.5)
    c.line(segment(28, 39, 13, 32), "#9c6848", 4.5)
    if frame:
        lean = (frame - 2) * 3.5
        for size, ink in ((1, "#f4643c"), (0.72, "#ffb040"), (0.42, "#fff4b8")):
            with c.at(20, 33, size=size):
                c.fill(oval(0, -1, 9, 5), ink)
                c.fill(blade(0, 0, 28 - abs(lean), lean, 15), ink)
                c.fill(blade(-5, -1, 15 + lean, -4, 8), ink)
                c.fill(blade(5, -1, 15 - lean, 4, 8), ink)
    return c.image()


def owl(blink: bool) -> Image:
    c = Canvas(32, 40)
    for side in (-1, 1):
        c.fill(leaf(16 + side * 6, 12, 12, side * 30 - 90), "#7c5444")
        c.fill(oval(16 + side * 4, 37.5, 3, 1.8), "#f4ac40")
    c.fill(oval(16, 22, 12.5, 15), horizontal(4, 28, "#b48458", "#845844"))
    c.fill(oval(16, 28, 7.5, 8.5), "#f4e0b8")
    for x, y in [(13.0, 27), (19.0, 27), (16.0, 31)]:
        c.line(svg(f"M{x - 1.5} {y} L{x} {y + 1.5} L{x + 1.5} {y}"), "#b48458", 0.9)
    for side in (-1, 1):
        x = 16 + side * 5.5
        c.fill(leaf(16 + side * 11, 19, 16, 90 + side * 4, 0.42), "#68463c")
        c.fill(oval(x, 16, 6), "#fff2d8")
        if blink:
            c.line(svg(f"M{x - 3} 16 Q{x} 19 {x + 3} 16"), IRON, 1.3)
        else:
            c.fill(oval(x, 16, 3.9), "#f8b840")
            c.fill(oval(x, 16, 2.6), "#2c2030")
            c.fill(oval(x - 1, 15, 0.9), "#ffffff")
    c.fill(leaf(16, 18, 6, 90, 0.6), "#ec8c34")
    return c.image()


def panel() -> Image:
    """Nine-slice with 16-texel borders."""
    c = Canvas(48, 48)
    c.fill(box(0, 0, 48, 48, 11), "#4c3030")
    c.fill(box(2, 2, 44, 44, 9), "#ac7850")
    c.fill(box(5, 5, 38, 38, 6), "#e0c494")
    c.fill(box(6, 7, 36, 35, 5), "#fbf0d4")
    for x, y, turn in [(4, 4, 0), (44, 4, 90), (44, 44, 180), (4, 44, 270)]:
        for angle in (5, 85):
            c.fill(leaf(x, y, 11, turn + angle, 0.5), "#4c9458")
        c.fill(oval(x + (x < 24) * 2 - 1, y + (y < 24) * 2 - 1, 2.4), "#e8545c")
    return c.image()


def shadow() -> Image:
    c = Canvas(64, 32)
    c.fill(oval(32, 16, 26, 10), "#14343f58", blur=2)
    return c.image()
