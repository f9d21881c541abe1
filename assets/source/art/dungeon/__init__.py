"""Pixel art for a dungeon seen from above."""

from pathlib import Path

from ..export import save
from . import creatures, props, tiles


def build(folder: Path) -> None:
    save(folder, {"tiles": tiles.sheet(), **creatures.sheets(), **props.sheets()})
