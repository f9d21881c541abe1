"""Two rooms of an old house and the things in them, for a point-and-click game."""

from pathlib import Path

from ..export import save
from . import fittings, rooms, trinkets


def build(folder: Path) -> None:
    images = {
        "attic": rooms.attic(),
        "study": rooms.study(),
        "door": fittings.door(),
        "ladder": fittings.ladder(),
        "trapdoor": fittings.trapdoor(),
        "window": fittings.window(),
        "painting": fittings.painting(),
        "chest_closed": fittings.chest(opened=False),
        "chest_open": fittings.chest(opened=True),
        "key": trinkets.key(),
        "candle_unlit": trinkets.candle(lit=False),
        "candle_lit": trinkets.candle(lit=True),
        "matchbox": trinkets.matchbox(),
        "birdcage": trinkets.birdcage(),
        "cat": trinkets.cat(),
        "music_box": trinkets.music_box(),
    }
    save(folder, images, palette=True)
