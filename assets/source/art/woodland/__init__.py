"""A sunny wood seen from above, for a top-down game."""

from pathlib import Path

from ..export import save
from ..sheet import grid
from . import hero, plants, props, tiles


def build(folder: Path) -> None:
    drawings = {
        "tiles": tiles.tileset(),
        "hero": hero.sheet(),
        "oak": plants.broadleaf(plants.GREEN, seed=1),
        "maple": plants.broadleaf(plants.AMBER, seed=2, flip=True),
        "pine": plants.pine(),
        "bush": plants.bush(),
        "stump": plants.stump(),
        "mushroom": plants.mushroom(),
        "rock": props.rock(),
        "cottage": props.cottage(),
        "lantern": grid([props.lantern(lit) for lit in (False, True)]),
        "campfire": grid([props.campfire(frame) for frame in range(4)]),
        "owl": grid([props.owl(blink) for blink in (False, True)]),
    }
    save(folder, drawings, palette=True)
    save(folder, {"panel": props.panel(), "shadow": props.shadow()})
    (folder / "hero.json").write_text(hero.atlas())
    (folder / "tiles.tsx").write_text(tiles.description())
