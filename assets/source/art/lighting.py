"""A flat disc, and the normal map that makes a ball of it."""

import math
from pathlib import Path

from PIL import Image

from .export import save

SIDE = 96


def build(folder: Path) -> None:
    disc = Image.new("RGBA", (SIDE, SIDE))
    normals = Image.new("RGB", (SIDE, SIDE))
    radius = SIDE / 2 - 1
    for row in range(SIDE):
        for column in range(SIDE):
            right = (column + 0.5 - SIDE / 2) / radius
            up = (SIDE / 2 - row - 0.5) / radius
            away = math.hypot(right, up)
            alpha = min(max((1 - away) * radius + 0.5, 0), 1)
            disc.putpixel((column, row), (224, 120, 88, round(255 * alpha)))
            out = math.sqrt(max(1 - away * away, 0))
            parts = (part / max(away, 1) for part in (right, up, out))
            normals.putpixel(
                (column, row), tuple(round(127.5 * (1 + p)) for p in parts)
            )
    save(folder, {"disc": disc, "disc_normals": normals})
