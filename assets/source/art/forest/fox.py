"""The fox: plump shapes with no whiskers, so that an inner stroke has room."""

from PIL.Image import Image

from ..canvas import Canvas
from ..color import Linear, vertical
from ..shapes import oval, svg

FUR = ["#ffa552", "#ee7436", "#c24a36"]
CREAM = "#fff1dc"
SOCK = "#45243a"


def _tail(c: Canvas) -> None:
    tail = svg(
        "M78 135 C112 142 145 126 145 92 C145 70 132 58 134 38 "
        "C114 44 98 60 100 82 C102 98 98 108 82 110 Z"
    )
    c.fill(tail, Linear((100, 70), (128, 138), FUR))
    tip = svg(
        "M90 30 L150 30 L150 84 L139 74 L137 85 L127 73 L121 83 L115 70 L107 77 "
        "L105 66 L90 70 Z"
    )
    c.glaze(Linear((112, 46), (142, 86), [CREAM, "#efc6b4"]), tip)
    for tuft in ("M114 116 Q124 108 124 96", "M126 118 Q134 110 135 101"):
        c.line(svg(tuft), "#b5433470", 1.2)


def _body(c: Canvas) -> None:
    body = svg(
        "M35 62 C28 80 31 98 37 110 L38 128 C30 129 30 137 37 137 L86 137 "
        "C103 133 103 108 90 95 C80 85 73 76 69 60 Z"
    )
    c.glaze("#8f303890", body.moved(3, 0), blur=2.5)
    c.fill(body, Linear((36, 76), (96, 132), FUR))
    with c.inside(body):
        c.fill(svg("M48 108 L70 100 L74 138 L46 138 Z"), "#a83c36", blur=2)
        haunch = oval(83, 119, 18, 19)
        c.fill(haunch, Linear((70, 100), (94, 136), ["#fa9046", *FUR[1:]]))
        c.fill(svg("M66 138 C64 129 74 128 88 131 L90 138 Z"), SOCK)
        leg = vertical(110, 126, FUR[1], "#a84436", SOCK)
        c.fill(svg("M28 104 L49 104 L47 138 L28 138 Z"), leg)
        c.fill(svg("M51 104 L66 100 L61 138 L49 138 Q46 130 52 128 Z"), leg)
        bib = svg(
            "M26 62 L64 62 C67 76 65 86 61 96 L58 92 Q56 104 48 113 "
            "Q42 107 39 99 L36 102 L26 86 Z"
        )
        c.fill(bib, vertical(68, 92, "#dfa99c", CREAM))


def _head(c: Canvas) -> None:
    for x, turn, flip in ((-14, -12, False), (15, 14, True)):
        with c.at(x, -14, turn, flip=flip):
            ear = svg("M-11 6 C-14 -8 -10 -22 -3 -30 C6 -22 12 -10 12 2 Z")
            c.fill(ear, vertical(-24, -8, SOCK, FUR[1]))
            c.fill(svg("M-6 2 Q-8 -10 -3 -19 Q4 -11 6 0 Z"), "#ffd3bc")
    head = svg(
        "M0 -22 C14 -22 23 -15 26 -4 Q29 3 37 6 L31 9 L34 14 C22 22 8 25 -4 25 "
        "C-14 25 -24 21 -33 13 L-30 9 L-35 5 Q-28 2 -26 -4 C-23 -15 -14 -22 0 -22 Z"
    )
    c.fill(head, Linear((-18, -20), (30, 22), [FUR[0], "#f5843e", "#dc5e36"]))
    with c.inside(head):
        cheeks = svg("M-40 4 C-26 0 -14 2 -9 13 L-1 13 C5 2 22 0 42 6 L40 30 L-40 30 Z")
        c.fill(cheeks, CREAM)
        for x in (-21, 17):
            c.fill(oval(x, 10, 4.5, 2.6), "#ff9a8a90", blur=1.2)
    for x in (-15, 8):
        c.fill(oval(x, -0.5, 3, 3.8), "#2c1830")
        c.fill(oval(x - 1, -2, 1.15), "#ffffff")
        c.fill(oval(x + 0.5, -8.5, 2.6, 1.4), "#ffd9a8")
    c.fill(
        svg("M-9.5 12 Q-5 10 -0.5 12 Q-1.5 16.5 -5 17 Q-8.5 16.5 -9.5 12 Z"), "#2c1830"
    )
    c.line(svg("M-10 19 Q-7 21 -5 17.5 Q-2 21.5 2 18.5"), SOCK, 0.9)


def fox() -> Image:
    c = Canvas(150, 140, 2)
    _tail(c)
    _body(c)
    with c.at(50, 50, -8):
        _head(c)
    return c.image()
