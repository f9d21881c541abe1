"""Lay frames out on a grid."""

from collections.abc import Sequence

from PIL import Image


def grid(frames: Sequence[Image.Image], columns: int | None = None) -> Image.Image:
    """Equal frames in reading order, with no spacing; one row by default."""
    columns = columns or len(frames)
    width, height = frames[0].size
    rows = -(-len(frames) // columns)
    sheet = Image.new("RGBA", (width * columns, height * rows))
    for index, frame in enumerate(frames):
        sheet.paste(frame, (index % columns * width, index // columns * height))
    return sheet
