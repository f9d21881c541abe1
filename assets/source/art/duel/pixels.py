"""Turn rows of letters into pixels."""

from collections.abc import Mapping

from PIL import Image

from ..color import rgba


def stamp(
    image: Image.Image, rows: str, palette: Mapping[str, str], x: int = 0, y: int = 0
) -> None:
    """Draw whitespace-separated `rows` at (x, y). A dot is transparent."""
    for dy, row in enumerate(rows.split()):
        for dx, letter in enumerate(row):
            if letter != ".":
                image.putpixel((x + dx, y + dy), rgba(palette[letter]))


def sprite(rows: str, palette: Mapping[str, str]) -> Image.Image:
    lines = rows.split()
    image = Image.new("RGBA", (max(map(len, lines)), len(lines)))
    stamp(image, rows, palette)
    return image
