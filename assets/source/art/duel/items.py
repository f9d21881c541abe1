"""Bolts, pick-ups and the torch."""

from PIL.Image import Image

from ..sheet import grid
from .pixels import sprite

HEART = """
    .MMM.MMM. MwLMMMMMD MLMMMMMMD MMMMMMMMD .MMMMMMD. ..MMMMD.. ...MMD... ....D....
"""
GEM = """
    ...LLLLLL... ..LwwLLLMM.. .LwwLLLLMMM. LLLLLLLLMMMD MMMwwwwLDDDD .MMLLLLMDDD.
    ..MMLLLMDD.. ...MLLMDD... ....MLMD.... .....MD.....
"""
BOLTS = (
    """
    .......DMM.. ..D..DMLwwM. ....MMLwwwwM DDMMLLwwwwwL
    .DDMLLwwwwwL ....DMLwwwwM .D...DMLwwM. .......DMM..
    """,
    """
    .......DMM.. D....DMLwwM. ...DMMLwwwwM ..DMLLLwwwwL
    DMMMLLwwwwwL .....MLwwwwM ...D.DMLwwM. .......DMM..
    """,
)
FLAMES = (
    "...r.... ...rr... ..rrr... ..rorr.. .rooor.. .royyor. .roywor. ..oywo..",
    ".....r.. ........ ....r... ...rrr.. ..roor.. .rooyor. .roywor. ..owyo..",
    "..r..... ....r... ...rr... ..rror.. ..roorr. .royoor. .rywyor. ..owyo..",
)
SCONCE = ".iIIIii. ..iIii.. ...tb... ...tb... ..iIii.. ...tb... ...tb... ....b..."


def bolt() -> Image:
    """Grey, to take its caster's colour as a tint."""
    greys = {"w": "#ffffff", "L": "#e4e4e4", "M": "#bcbcbc", "D": "#8c8c8c"}
    return grid([sprite(rows, greys) for rows in BOLTS])


def heart() -> Image:
    full = {"w": "#ffffff", "L": "#ff9ca0", "M": "#f04460", "D": "#a82850"}
    empty = {"w": "#6c6890", "L": "#54507c", "M": "#443e68", "D": "#342e54"}
    return grid([sprite(HEART, full), sprite(HEART, empty)])


def gem() -> Image:
    return sprite(GEM, {"w": "#f4fff0", "L": "#8cf8a0", "M": "#34cc84", "D": "#1c8870"})


def torch() -> Image:
    palette = {
        "r": "#e8503c", "o": "#ff9c38", "y": "#ffdc60", "w": "#fffce0",
        "i": "#54587c", "I": "#9498b8", "t": "#c08a50", "b": "#7a4a34",
    }  # fmt: skip
    return grid([sprite(f"{flame} {SCONCE}", palette) for flame in FLAMES])
