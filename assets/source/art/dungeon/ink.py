"""The dungeon's colours, and the dark line round its sprites."""

from PIL import Image, ImageOps

from ..color import rgba
from ..duel.pixels import sprite

PALETTE = {
    "k": "#1c1626", "w": "#f4efe0", "g": "#b8b0b0", "s": "#ffcfa0",
    "R": "#e0504c", "r": "#a02c48", "d": "#601c3c",
    "Y": "#fff0a0", "y": "#ffc840", "o": "#e08428",
    "T": "#b8804c", "t": "#8a5638", "b": "#583430",
    "L": "#b4b0c4", "M": "#88849c", "D": "#5c5874", "N": "#403c56",
    "P": "#9870c8", "p": "#604490", "C": "#d8fcff", "c": "#88dcec", "u": "#509cc8",
}  # fmt: skip


def inked(rows: str) -> Image.Image:
    """A sprite with a line round it, which makes it a pixel larger on each side."""
    art = ImageOps.expand(sprite(rows, PALETTE), 1)
    lined = Image.new("RGBA", art.size)
    for step in ((-1, 0), (1, 0), (0, -1), (0, 1)):
        lined.paste(rgba(PALETTE["k"]), step, art)
    lined.alpha_composite(art)
    return lined
