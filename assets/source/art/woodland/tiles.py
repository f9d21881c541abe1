"""The tileset: a row of grass, then rows of sixteen corner tiles for path and water."""

from random import Random
from xml.etree.ElementTree import Element, SubElement, indent, tostring

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from ..canvas import Canvas
from ..color import rgba
from ..shapes import blade, leaf, oval, polar, svg
from ..sheet import grid

SIZE = 32
COLUMNS = 16
PATH, WATER, WATER_FRAMES = 16, 32, 3
GRASS = "#74ad62"


def _field(corners: int) -> NDArray[np.float64]:
    """0 on grass, 1 on the other terrain, at four samples a texel.

    Along a tile's side it depends only on that side's corners, so tiles join.
    """
    ys, xs = (np.mgrid[: SIZE * 4, : SIZE * 4] + 0.5) / (SIZE * 4)
    u, v = xs * xs * (3 - 2 * xs), ys * ys * (3 - 2 * ys)
    weights = [(1 - u) * (1 - v), u * (1 - v), (1 - u) * v, u * v]
    field: NDArray[np.float64] = 0.022 * (
        np.sin(xs * 4 * np.pi + 1) + np.sin(ys * 4 * np.pi + 2)
    )
    for bit, weight in enumerate(weights):
        field += weight * (corners >> bit & 1)
    return field


def _terrain(
    corners: int, bands: list[tuple[float, str]], detail: Image.Image
) -> Image.Image:
    """Paint each band where the field passes its level; `detail` goes on the last."""
    field = _field(corners)
    pixels = np.full((*field.shape, 4), rgba(GRASS), dtype=np.uint8)
    for level, color in bands:
        pixels[field > level] = rgba(color)
    plain = Image.fromarray(pixels)
    inner = Image.fromarray(field > bands[-1][0])
    return Image.composite(Image.alpha_composite(plain, detail), plain, inner).reduce(4)


def _grass(variant: int) -> Image.Image:
    c, rng = Canvas(SIZE, SIZE), Random(variant)
    c.flood(GRASS)
    for _ in range(0 if variant == 0 else 1 + variant % 3):
        x, y = rng.uniform(6, 26), rng.uniform(9, 30)
        ink = rng.choice(("#5c9a5a", "#90c270"))
        for lean in (-3, 0.4, 3):
            c.fill(blade(x + lean * 0.6, y, 6.5 - abs(lean) * 0.6, lean, 1.8), ink)
    for i in range(3 if variant >= 6 else 0):
        x, y = polar(16, 16, rng.uniform(6, 10), i * 120 + variant * 47)
        if variant < 12:
            petal = ("#fff6e4", "#ffd45e", "#f79ab8")[variant // 2 - 3]
            c.fill(oval(x + 0.6, y + 2, 3.2, 2.2), "#5c9a5a")
            for angle in range(0, 360, 72):
                c.fill(oval(*polar(x, y, 2, angle - 90), 1.5), petal)
            c.fill(oval(x, y, 1.1), "#e88a3c")
        elif variant < 14:
            c.fill(oval(x + 0.5, y + 1, 3.4 - i * 0.6, 2.2), "#548c58")
            c.fill(oval(x, y, 3 - i * 0.6, 2 - i * 0.3), "#b9bcae")
        else:
            c.fill(
                leaf(x, y, 6, rng.uniform(0, 360), 0.55), ("#e8a04c", "#d4744a")[i % 2]
            )
    return c.image()


def _path(corners: int) -> Image.Image:
    c, rng = Canvas(SIZE, SIZE, 4), Random(corners)
    for i in range(6):
        spot = oval(rng.uniform(3, 29), rng.uniform(3, 29), rng.uniform(1, 2.2), 0.9)
        c.fill(spot, ("#cfa872", "#ebd09c")[i % 2])
    bands = [(0.3, "#84b868"), (0.42, "#5c9458"), (0.49, "#c39c68"), (0.6, "#dfbd86")]
    return _terrain(corners, bands, c.image())


def _water(corners: int, frame: int) -> Image.Image:
    c = Canvas(SIZE, SIZE, 4)
    for i, (x, y) in enumerate([(8, 7), (23, 16), (11, 26)]):
        phase = (frame + i) % WATER_FRAMES
        with c.at(x + phase - 1, y, size=(0.6, 1, 0.8)[phase]):
            c.line(svg("M-5 0 Q-2.5 2 0 0 Q2.5 2 5 0"), "#86cdd4", 1.1)
    foam = 0.55 + 0.035 * frame
    bands = [
        (0.2, "#5c9458"),
        (0.3, "#96784f"),
        (0.38, "#d8c08c"),
        (0.49, "#e8f8ec"),
        (foam, "#7ccbcf"),
        (0.85, "#55aac2"),
    ]
    return _terrain(corners, bands, c.image())


def tileset() -> Image.Image:
    tiles = [_grass(variant) for variant in range(COLUMNS)]
    tiles += [_path(corners) for corners in range(COLUMNS)]
    for frame in range(WATER_FRAMES):
        tiles += [_water(corners, frame) for corners in range(COLUMNS)]
    return grid(tiles, COLUMNS)


def description() -> str:
    """The Tiled tileset file, with the water's animation."""
    count = WATER + COLUMNS * WATER_FRAMES
    root = Element("tileset", version="1.10", name="woodland")
    root.attrib.update(tilewidth=str(SIZE), tileheight=str(SIZE))
    root.attrib.update(tilecount=str(count), columns=str(COLUMNS))
    width, height = str(COLUMNS * SIZE), str(count // COLUMNS * SIZE)
    SubElement(root, "image", source="tiles.png", width=width, height=height)
    for tile in range(WATER + 1, WATER + COLUMNS):
        animation = SubElement(SubElement(root, "tile", id=str(tile)), "animation")
        for shown in range(tile, count, COLUMNS):
            SubElement(animation, "frame", tileid=str(shown), duration="350")
    indent(root, " ")
    return f"""<?xml version="1.0" encoding="UTF-8"?>\n{tostring(root, "unicode")}\n"""
