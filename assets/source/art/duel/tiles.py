"""Two 16-pixel tiles that repeat."""

from PIL.Image import Image

from .pixels import sprite, stamp

PALETTE = {
    "L": "#8c88b0", "M": "#6c6894", "D": "#565280", "k": "#34305a",
    "h": "#b4e878", "g": "#68c060", "d": "#388c5c",
}  # fmt: skip
STONE = """
    DLLLLLLLLMkDLLLL
    MMMMMMMMMDkLMMMM
    MMMMMMMMMDkLMMMM
    MMMDMMMMMDkLMMLM
    MMMMMMLMMDkMMMMM
    MMMMMMMMDDkMMMMM
    DDDDDDDDDkkDDDDD
    kkkkkkkkkkkkkkkk
    LMkDLLLLLLLLMLLL
    MDkLMMMMMMMMDMMM
    MDkLMMMMMMMDMMMM
    MDkLMLMMMMMMMMMM
    MDkMMMMMDDMMMMMM
    DDkMMMMMMMMMMMMM
    DkkDDDDDDDDDDDDD
    kkkkkkkkkkkkkkkk
"""
TURF = """
    hhhhhhhhhhhhhhhh
    ghgghhgggghggghg
    gggggggggggggggg
    gdggggdggdggggdg
    dkdggdkddkdggdkd
    k.kdgk.kk.kddk.k
    ...kdk.....kk...
    ....k...........
"""


def stone() -> Image:
    return sprite(STONE, PALETTE)


def grass() -> Image:
    tile = stone()
    stamp(tile, TURF, PALETTE)
    return tile
