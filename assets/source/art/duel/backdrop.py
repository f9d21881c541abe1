"""Three screen-sized layers that repeat sideways."""

import math
from random import Random

from PIL import Image, ImageDraw

from ..color import ramp

WIDTH, HEIGHT = 480, 270
CLEAR = (0, 0, 0, 0)


def _layer() -> tuple[Image.Image, ImageDraw.ImageDraw]:
    image = Image.new("RGBA", (WIDTH, HEIGHT))
    return image, ImageDraw.Draw(image)


def _wave(x: int, cycles: int) -> float:
    return math.sin(math.tau * cycles * x / WIDTH)


def sky() -> Image.Image:
    (image, draw), rng = _layer(), Random(1)
    colors = ["#14122e", "#221e4c", "#3c2c68", "#6c407c", "#b0608a"]
    for y in range(HEIGHT):
        for x in range(WIDTH):
            band = min(int(y / 17 + 0.25 * ((x + y) % 2)), 11)
            draw.point((x, y), ramp(colors, band / 11))
    for i in range(110):
        x, y = rng.randrange(2, WIDTH - 2), rng.randrange(2, 130)
        if i % 12 == 0:
            draw.point([(x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)], "#7870b0")
        draw.point((x, y), "#f0e8ff" if i % 3 == 0 else "#7870b0")
    draw.circle((300, 58), 21, "#d4c4d4")
    draw.circle((298, 56), 18, "#fbf0dc")
    for x, y, radius in [(292, 50, 4), (305, 63, 3), (304, 47, 2), (291, 65, 2)]:
        draw.circle((x, y), radius, "#e4d4d4")
    for x, y, span in [(40, 92, 90), (272, 77, 74), (370, 112, 84), (170, 124, 60)]:
        for inset, rise in ((0, 0), (9, 4), (19, 8)):
            puff = (x + inset, y - rise, x + span - inset * 3 // 2, y + 4)
            draw.rounded_rectangle(puff, 3, "#5c4484")
        draw.line((x + 3, y + 4, x + span - 3, y + 4), "#8c5c94")
    return image


def mountains() -> Image.Image:
    (image, draw), rng = _layer(), Random(2)
    for top, lit, shade in ((112, "#64498a", "#503c7a"), (156, "#463872", "#3a3066")):
        for slot in rng.sample(range(5), 5):
            peak_x, peak_y = slot * 96 + rng.randrange(60), top + rng.randrange(34)
            left = right = ridge = 0
            for y in range(peak_y, HEIGHT):
                left += rng.choice((0, 1, 1, 2, 2))
                right += rng.choice((0, 1, 1, 2, 2))
                ridge += 1 if (y - peak_y) // 7 % 2 else -1
                for x in (peak_x - WIDTH, peak_x, peak_x + WIDTH):
                    draw.line((x - left, y, x + right, y), shade)
                    draw.line((x + max(ridge, -left), y, x + right, y), lit)
    return image


def _tower(draw: ImageDraw.ImageDraw, x: int, top: int, roofed: bool) -> None:
    ink = "#262048"
    draw.rectangle((x - 10, top, x + 10, HEIGHT), ink)
    draw.line((x + 10, top, x + 10, HEIGHT), "#302858")
    draw.rectangle((x - 13, top, x + 13, top + 7), ink)
    if roofed:
        draw.polygon([(x - 15, top), (x, top - 30), (x + 15, top)], ink)
    else:
        for left in range(x - 13, x + 13, 7):
            draw.rectangle((left, top - 4, left + 4, top), ink)
    for dx, dy in ((-2, 15), (2, 38)):
        draw.rectangle((x + dx - 1, top + dy, x + dx + 1, top + dy + 4), "#c88858")
        draw.point((x + dx, top + dy - 1), "#c88858")


def ruins() -> Image.Image:
    (image, draw), rng = _layer(), Random(3)
    for start, end in ((70, 190), (330, 402)):
        draw.rectangle((start, 196, end, HEIGHT), "#262048")
        for x in range(start + 4, end, 24):
            draw.rounded_rectangle((x, 204, x + 15, HEIGHT + 20), 8, CLEAR)
            draw.rectangle((x - 3, 193, x + rng.randrange(2, 14), 196), "#262048")
    for x, top, roofed in ((66, 150, True), (192, 172, False), (402, 160, True)):
        _tower(draw, x, top, roofed)
    for x in range(WIDTH):
        ground = 246 + round(4 * _wave(x, 2) + 2 * _wave(x, 5))
        draw.line((x, ground, x, HEIGHT), "#1a1636")
    for slot in range(34):
        middle, top = slot * 14 + rng.randrange(10), rng.randrange(206, 238)
        for row in range(HEIGHT - top):
            half = row // 6 + row % 6 // 2
            for x in (middle - WIDTH, middle, middle + WIDTH):
                draw.line((x - half, top + row, x + half, top + row), "#1a1636")
    return image
