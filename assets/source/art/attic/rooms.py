"""The two backdrops. In both, the wall meets the floor at y = 410."""

from random import Random

from PIL.Image import Image

from ..canvas import Canvas
from ..color import horizontal, ramp, vertical
from ..shapes import box, leaf, oval, polar, polygon, segment, svg
from .materials import CLOTH, INK, WOOD, books, brass, inked, plank

FLOOR = 410


def _floor(c: Canvas, rng: Random) -> None:
    for i in range(-11, 11):
        back, front = 480 + i * 48, 480 + i * 78
        board = polygon(
            [(back, FLOOR), (back + 48, FLOOR), (front + 78, 540), (front, 540)]
        )
        c.fill(board, ramp(WOOD, rng.uniform(0.46, 0.58)))
        c.line(board, WOOD[1], 1.5)
        t = rng.uniform(0.15, 0.9)
        x, y = back + (front - back) * t, FLOOR + 130 * t
        c.line(segment(x, y, x + 48 + 30 * t, y), WOOD[1], 1.2)
    c.fill(box(0, FLOOR, 960, 50), vertical(FLOOR, 460, "#24142880", "#24142800"))


def _rug(c: Canvas, x: float, y: float, reach: float, colors: list[str]) -> None:
    c.fill(oval(x, y + 3, reach + 2, reach * 0.19), "#24142860")
    for ring, color in enumerate(colors):
        radius = reach * (1 - ring * 0.1)
        c.fill(oval(x, y, radius, radius * 0.19), color)
    for angle in range(0, 360, 8):
        u, v = polar(0, 0, reach * 0.95, angle)
        c.fill(oval(x + u, y + v * 0.19, 3, 1.1), "#f0d8a8")


def _shadow(c: Canvas, x: float, y: float, reach: float) -> None:
    c.fill(oval(x, y, reach, 9), "#24142880", blur=4)


def _crate(c: Canvas, rng: Random, x: float, y: float, w: float, h: float) -> None:
    for row in range(4):
        plank(c, rng, (x, y + row * h / 4, w, h / 4), 0.56)
    for left in (x, x + w - 13):
        plank(c, rng, (left, y, 13, h), 0.68)
        for top in (y + 9, y + h - 9):
            c.fill(oval(left + 6.5, top, 1.6), INK)


def _vignette(c: Canvas) -> None:
    c.fill(box(-200, -200, 1360, 940) - oval(480, 280, 560, 350), "#1c1028b0", blur=60)


def _roof(c: Canvas, rng: Random) -> None:
    for flip in (False, True):
        with c.at(480, 0, flip=flip), c.at(60, -30, 38):
            for row in range(12):
                plank(c, rng, (-100, -28 * (row + 1), 800, 28), 0.17)
            for x in range(60, 600, 130):
                plank(c, rng, (x, -340, 22, 340), 0.28)
            c.fill(box(-100, 20, 800, 22), "#24142870", blur=7)
            plank(c, rng, (-100, -4, 800, 32), 0.5)
    c.fill(box(250, 84, 460, 14), "#24142870", blur=5)
    plank(c, rng, (214, 62, 532, 26), 0.54)
    for x in (232, 728):
        c.fill(oval(x, 75, 3), INK)


def _cobweb(c: Canvas, x: float, y: float) -> None:
    angles = range(0, 136, 27)
    for angle in angles:
        c.line(segment(x, y, *polar(x, y, 62, angle)), "#f0e0d060", 0.8)
    for radius in (18, 34, 50):
        sags = [polar(x, y, radius - i % 2 * 4, i * 13.5) for i in range(11)]
        c.line(polygon(sags, closed=False), "#f0e0d060", 0.8)


def attic() -> Image:
    c, rng = Canvas(960, 540), Random(1)
    for x in range(0, 960, 48):
        plank(c, rng, (x, -4, 48, FLOOR + 4), 0.36)
    c.fill(oval(480, 200, 190, 150), "#f0a86038", blur=50)
    _floor(c, rng)
    plank(c, rng, (-4, FLOOR - 16, 968, 18), 0.42)
    _roof(c, rng)
    _cobweb(c, 292, 90)
    _rug(c, 480, 480, 170, ["#3c6c74", "#d8b880", "#b05c48", "#3c6c74", "#548c88"])
    _shadow(c, 84, 440, 72)
    _crate(c, rng, 26, 350, 116, 90)
    inked(c, box(44, 314, 76, 36, 4), "#c89888")
    for x in range(52, 116, 14):
        c.fill(box(x, 315, 6, 34), "#ecd4b4")
    inked(c, box(40, 306, 84, 12, 3), "#a85458")
    _shadow(c, 330, 432, 70)
    for x in (284, 366):
        plank(c, rng, (x, 350, 11, 82), 0.56)
    plank(c, rng, (280, 350, 102, 18), 0.5)
    plank(c, rng, (268, 340, 126, 12), 0.7)
    _shadow(c, 880, 440, 76)
    sheet = (
        "M816 440 Q812 384 836 378 Q838 318 880 316 Q926 316 928 378 Q950 388 946 440"
    )
    hem = " Q924 450 904 442 Q880 452 858 442 Q836 450 816 440 Z"
    inked(c, svg(sheet + hem), horizontal(816, 946, "#e4d0b8", "#9c8898"))
    folds = (
        "M838 380 Q846 410 840 442 M926 380 Q914 410 920 442 M852 392 Q880 402 912 390"
    )
    c.line(svg(folds), "#84708890", 2)
    for i, color in enumerate(CLOTH[:4]):
        inked(c, box(556 + rng.uniform(-5, 5), 412 - i * 11, 52 - i * 3, 11, 2), color)
    c.fill(
        polygon([(430, 200), (530, 170), (640, 490), (400, 500)]), "#c8d4ff1c", blur=10
    )
    _vignette(c)
    return c.image()


def _bookcase(c: Canvas, rng: Random) -> None:
    _shadow(c, 830, 430, 120)
    c.fill(box(730, 100, 200, 326), WOOD[0])
    for shelf in range(176, 420, 76):
        books(c, rng, 742, 918, shelf)
        plank(c, rng, (730, shelf, 200, 11), 0.52)
    for x in (724, 920):
        plank(c, rng, (x, 100, 15, 328), 0.48)
    plank(c, rng, (714, 88, 230, 20), 0.58)
    plank(c, rng, (718, 412, 222, 20), 0.44)
    for angle in range(-170, 0, 22):
        inked(
            c, leaf(880, 64, 40, angle, 0.3), ("#5c9460", "#3c7458")[angle % 4 // 2], 1
        )
    inked(c, svg("M862 60 L898 60 L892 88 L868 88 Z"), "#c87450")


def _desk(c: Canvas, rng: Random) -> None:
    _shadow(c, 470, 446, 150)
    for x in (350, 516):
        plank(c, rng, (x, 344, 76, 102), 0.4)
        for y in (352, 383, 414):
            plank(c, rng, (x + 7, y, 62, 25), 0.56)
            inked(c, oval(x + 38, y + 13, 3.5), "#f0c868", 1)
    plank(c, rng, (426, 344, 90, 24), 0.5)
    plank(c, rng, (336, 330, 270, 15), 0.7)
    c.fill(oval(376, 270, 80), "#ffc87050", blur=28)
    inked(c, box(373, 280, 6, 46), brass(373, 379), 1.2)
    inked(c, svg("M358 330 Q376 312 394 330 Z"), brass(358, 394))
    shade = svg("M360 244 L392 244 L408 286 Q376 293 344 286 Z")
    inked(c, shade, vertical(244, 290, "#f8b860", "#fff0b8"))
    inked(c, leaf(430, 318, 46, -68, 0.2), "#f4e8d4", 1)
    inked(c, box(421, 316, 17, 14, 4), "#38446c")


def study() -> Image:
    c, rng = Canvas(960, 540), Random(2)
    c.flood("#35605e")
    for column, x in enumerate(range(0, 961, 40)):
        c.fill(box(x + 19, 0, 2, 310), "#2f5658")
        for y in range(44 + column % 2 * 26, 310, 52):
            for angle in (-135, -90, -45):
                c.fill(leaf(x, y, 12, angle), "#4c7a6c")
    plank(c, rng, (-4, -4, 968, 26), 0.4)
    plank(c, rng, (-4, 306, 968, 104), 0.32)
    for x in range(8, 960, 80):
        plank(c, rng, (x, 326, 64, 60), 0.4)
    plank(c, rng, (-4, 300, 968, 13), 0.54)
    _floor(c, rng)
    plank(c, rng, (-4, FLOOR - 14, 968, 16), 0.46)
    _rug(c, 500, 484, 230, ["#8c3440", "#d8a858", "#a84444", "#38506c", "#a84444"])
    c.fill(box(608, 0, 104, 24), "#1c1220")
    c.line(box(608, -6, 104, 30), WOOD[3], 4)
    _bookcase(c, rng)
    _desk(c, rng)
    inked(c, oval(268, 150, 29), brass(238, 298))
    inked(c, oval(268, 150, 22), "#f4e8cc", 1.2)
    for angle in range(0, 360, 30):
        c.fill(oval(*polar(268, 150, 18, angle), 1), INK)
    c.line(svg("M259 143 L268 150 L280 140"), INK, 2)
    _vignette(c)
    return c.image()
