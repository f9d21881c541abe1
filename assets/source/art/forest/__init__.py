"""A storybook forest at dusk, lit by a low sun on the left."""

from pathlib import Path

from ..export import save
from . import backdrop, fox, light, trees, undergrowth


def build(folder: Path) -> None:
    gradients = {
        "sky": light.sky(),
        "glow": light.glow(),
        "haze": light.haze(),
        "shafts": light.shafts(),
        "firefly": light.firefly(),
        "moon": light.moon(),
        "stars": light.stars(),
        "earth": backdrop.earth(),
    }
    drawings = {
        "clouds": backdrop.clouds(),
        "hills": backdrop.hills(),
        "treeline": backdrop.treeline(),
        "meadow": backdrop.meadow(),
        "verge": backdrop.verge(),
        "pond": backdrop.pond(),
        "oak": trees.oak(),
        "pine": trees.pine(),
        "birch": trees.birch(),
        "maple": trees.maple(),
        "beech": trees.beech(),
        "bush": undergrowth.bush(),
        "fern": undergrowth.fern(),
        "grass": undergrowth.grass(),
        "lupins": undergrowth.lupins(),
        "daisies": undergrowth.daisies(),
        "toadstools": undergrowth.toadstools(),
        "glowcaps": undergrowth.glowcaps(),
        "rock": undergrowth.rock(),
        "fox": fox.fox(),
    }
    save(folder, gradients)
    save(folder, drawings, palette=True)
