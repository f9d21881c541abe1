"""The small props, and the cat."""

from PIL.Image import Image

from ..canvas import Canvas
from ..color import horizontal, vertical
from ..shapes import box, leaf, limb, oval, segment, svg
from .materials import INK, WOOD, brass, inked


def key() -> Image:
    c = Canvas(64, 32)
    shape = box(22, 13, 39, 6, 3) | box(28, 10, 4, 12, 2)
    shape = shape | box(46, 16, 5, 12, 1) | box(54, 16, 5, 10, 1)
    loops = [(9, 16), (17, 9), (17, 23)]
    for x, y in loops:
        shape |= oval(x, y, 7.5)
    shape |= oval(19, 16, 6)
    for x, y in loops:
        shape -= oval(x, y, 3.2)
    inked(c, shape, vertical(2, 30, "#fff0a8", "#f0c050", "#c08830"), 1.2)
    return c.image()


def candle(*, lit: bool) -> Image:
    c = Canvas(56, 88)
    inked(c, oval(45, 72, 9) - oval(45, 72, 5), brass(36, 54), 1.2)
    inked(c, svg("M3 77 L47 77 Q42 86 25 86 Q8 86 3 77 Z"), brass(3, 47), 1.2)
    wax = box(18, 32, 14, 40, 3) | box(15.5, 33, 5, 15, 2.5) | box(30, 33, 4, 9, 2)
    inked(c, wax, horizontal(16, 34, "#fff8e4", "#e0c8a4"), 1.2)
    inked(c, svg("M13 66 L37 66 L32 77 L18 77 Z"), brass(13, 37), 1.2)
    c.line(svg("M25 32 Q24 28 26 25"), INK, 1.6)
    if lit:
        for size, ink in ((1, "#ff9c38"), (0.66, "#fff4b8")):
            with c.at(25, 29, size=size):
                c.fill(svg("M0 0 C-12 -3 -6 -16 1 -27 C4 -17 12 -3 0 0 Z"), ink)
    return c.image()


def matchbox() -> Image:
    c = Canvas(56, 36)
    inked(c, box(30, 12, 23, 20, 1), "#d8c098", 1.2)
    for x, y in [(48, 18), (48, 26), (50, 5)]:
        c.line(segment(30, max(y, 18), x, y), "#fbe4b0", 2.4)
        inked(c, oval(x, y, 3, 2.6), "#dc4440", 0.8)
    inked(c, box(2, 10, 36, 24, 2), "#3c6c94", 1.2)
    c.fill(box(3, 29, 34, 4), WOOD[1])
    c.fill(oval(20, 20, 12, 7), "#f8e8c0")
    c.fill(leaf(20, 26, 12, -85, 0.6), "#e8603c")
    return c.image()


def birdcage() -> Image:
    c = Canvas(100, 190)
    for y in range(5, 44, 8):
        c.line(oval(50, y, 2.6, 4.6), "#c89848", 1.8)
    c.line(segment(12, 146, 88, 146), WOOD[3], 3)
    c.fill(leaf(44, 134, 26, 140, 0.24), "#3c84ac")
    inked(c, oval(50, 132, 13, 12) | oval(57, 118, 9), "#6cc0dc", 1.2)
    c.fill(oval(55, 135, 7, 8), "#fff0d0")
    c.fill(leaf(52, 127, 19, 145, 0.5), "#3c84ac")
    c.fill(leaf(64, 118, 8, 5), "#f8a838")
    c.fill(oval(59, 116, 1.6), INK)
    for dx in (-40, -26, -9, 9, 26, 40):
        x = 50 + dx
        bar = svg(f"M50 54 C{50 + dx * 0.7} 56 {x} 74 {x} 102 L{x} 170")
        c.line(bar, "#845424", 3.2)
        c.line(bar, "#f0c868", 1.8)
    inked(c, box(7, 99, 86, 5, 2), brass(7, 93), 1)
    inked(c, oval(50, 51, 9, 6), brass(41, 59), 1.2)
    inked(c, box(4, 166, 92, 13, 4) | oval(50, 180, 12, 7), brass(4, 96), 1.2)
    return c.image()


def cat() -> Image:
    c, stripe = Canvas(140, 80), "#c06430"
    fur = vertical(10, 78, "#fcb464", "#e0803c")
    body = svg("M30 74 C20 30 56 10 88 12 C124 14 138 48 126 72 Z")
    c.fill(body, fur)
    for x in (66, 82, 98, 113):
        c.glaze(stripe, leaf(x + 2, 6 + abs(x - 84) * 0.25, 30, 98, 0.2))
    c.line(body, INK, 1.6)
    c.line(svg("M88 62 C82 42 106 34 116 48"), stripe, 1.8)
    tail = limb((127, 52, 12), (123, 68, 15), (98, 71, 14), (74, 69, 13)) | oval(
        74, 69, 6.5
    )
    tail |= oval(127, 52, 6)
    c.fill(tail, fur)
    with c.inside(tail):
        c.fill(box(60, 58, 22, 22), "#fff0d8")
        for x in (92, 106, 120):
            c.fill(leaf(x, 80, 22, -95, 0.22), stripe)
    c.line(tail, INK, 1.6)
    for x in (22, 50):
        inked(c, oval(x, 72, 11, 6), "#fff0d8")
    with c.at(36, 50, -8):
        ears = svg("M-26 -4 L-25 -35 L-4 -19 Z M26 -4 L25 -35 L4 -19 Z")
        inked(c, ears | oval(0, 0, 29, 22), vertical(-30, 22, "#fcb464", "#f09848"))
        c.fill(svg("M-22 -16 L-22 -28 L-13 -20 Z M22 -16 L22 -28 L13 -20 Z"), "#f09090")
        c.fill(oval(0, 12, 13, 8.5), "#fff0d8")
        for x in (-6, 0, 6):
            c.fill(leaf(x, -21, 12, 90, 0.24), stripe)
        c.line(svg("M-19 1 Q-13 7 -7 2 M19 1 Q13 7 7 2"), INK, 1.7)
        c.line(svg("M-6 13 Q-2 16 0 11 Q2 16 6 13"), INK, 1.1)
        c.line(
            svg("M-15 10 L-25 9 M-15 13 L-22 15 M15 10 L25 9 M15 13 L22 15"), stripe, 1
        )
        c.fill(svg("M-3.5 7 L3.5 7 L0 11.5 Z"), "#dc6870")
    return c.image()


def music_box() -> Image:
    c = Canvas(88, 96)
    c.line(svg("M68 76 L79 76 L79 66 L84 66"), "#e8bc58", 3)
    inked(c, oval(84, 66, 3), "#fff0d8", 1)
    for x in (14, 62):
        inked(c, oval(x, 90, 5, 4.5), "#e8bc58", 1.2)
    inked(c, box(6, 62, 64, 27, 4), vertical(62, 90, "#54a0a0", "#2c606c"))
    c.line(box(12, 70, 52, 14, 3), "#f0c868", 1.2)
    c.fill(leaf(29, 77, 18, 0, 0.4), "#f0c868")
    inked(c, box(3, 59, 70, 6, 2), brass(3, 73), 1.2)
    inked(c, box(27, 54, 22, 5, 2), brass(27, 49), 1.2)
    pose = "M38 54 L38 34 M39 38 L48 43 L39 47 M36 22 Q24 14 34 4 M40 22 Q50 24 56 16"
    c.line(svg(pose), INK, 4.2)
    c.line(svg(pose), "#ffdcc0", 2.4)
    dress = svg("M34 20 L42 20 L41 29 Q52 30 56 36 Q38 43 20 36 Q24 30 35 29 Z")
    inked(c, dress, "#f8a8bc", 1)
    inked(c, oval(40, 8, 3), WOOD[1], 1)
    inked(c, oval(38, 14.5, 5), "#ffdcc0", 1)
    return c.image()
