"""Pixel art for a wizards' duel among moonlit ruins."""

from pathlib import Path

from ..export import save
from . import backdrop, items, tiles, wizard


def build(folder: Path) -> None:
    images = {
        "wizard_red": wizard.sheet(wizard.RED),
        "wizard_blue": wizard.sheet(wizard.BLUE),
        "bolt": items.bolt(),
        "heart": items.heart(),
        "gem": items.gem(),
        "torch": items.torch(),
        "stone": tiles.stone(),
        "grass": tiles.grass(),
        "sky": backdrop.sky(),
        "mountains": backdrop.mountains(),
        "ruins": backdrop.ruins(),
    }
    save(folder, images)
