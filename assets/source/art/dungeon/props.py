"""Furniture, flames and treasure."""

from PIL.Image import Image

from ..duel.pixels import sprite
from ..sheet import grid
from .ink import PALETTE, inked

PILLAR = (
    "LLLLLLLLLLLL LMMMMMMMMMMM LMMMMMMMMMMM MDDDDDDDDDDD .NNNNNNNNNN. "
    + "..LMLMMDMD.. " * 7
    + "..MDDDDNDN.. "
    + "..LMLMMDMD.. " * 7
    + ".LLLLLMMMMD. LMMMMMMMMDDD MDDDDDDDDDDN .NNNNNNNNNN."
)
GATE = (
    "M" * 30
    + " "
    + "D" * 30
    + (" " + "MD.." * 7 + "MD") * 5
    + f" {'T' * 12}oyyyyo{'T' * 12} {'t' * 12}oykkyo{'t' * 12} {'b' * 12}ooykoo{'b' * 12}"
    + (" " + "MD.." * 7 + "MD") * 7
    + (" " + "L..." * 7 + "L.")
)
PROPS = {
    "pillar": PILLAR,
    "gate": GATE,
    "barrel": """
        ..tTTTTt..
        .tbbbbbbt.
        TbtTtTttbt
        TTbbbbbbtt
        MLTTTtttMD
        TMLMMMMDDb
        TTtTTtttbb
        TTtTTtttbb
        MTtTTtttbD
        tMLMMMMDDb
        .ttttttbb.
        ..bbbbbb..
    """,
    "brazier": """
        .LMMMMMMMD.
        LoyYyoyyooD
        MLMMMMMMDDN
        .MMDDDDDDN.
        ...DDNNN...
        ....MDN....
        ....MDN....
        ..LMMDDDN..
        .MDDDDNNNN.
    """,
    "sconce": "LMMD MDDN .tb. .tb. DMDN .DN.",
    "potion": """
        ..TT...
        ..tt...
        ..Cc...
        .C..c..
        CRwRRc.
        CRRRrc.
        cRRrrc.
        .cccc..
    """,
    "key": ".yYy...... y...yYyyyy y...o..o.o .yoo...o.o",
    "crown": """
        Y....Y....Y
        y...yyy...y
        yy.yyRyy.yo
        yyyyyyyyyyo
        ycyyyRyyyco
        yyyyyyyyyoo
        .ooooooooo.
    """,
}
COINS = [
    ".yYYy. yYyyyo yYyoyo yYyoyo yyyyyo .oooo.",
    "..Yy.. .yYyo. .yYoo. .yYoo. .yyyo. ..oo..",
    "..Yy.. ..Yo.. ..Yo.. ..Yo.. ..yo.. ..oo..",
]
FLAMES = [
    "..R.. ..o.. .oo.. .oyo. oyYyo oyYyo .oyo.",
    "...R. ..... ..oo. .oyo. oyyyo oyYyo .oYo.",
    "..... .R... .o... .oyo. oyYo. oyYyo .oyo.",
    ".R... ..... ..o.. .oyoo oyYyo oYYyo .oyo.",
]


def sheets() -> dict[str, Image]:
    return {
        **{name: inked(rows) for name, rows in PROPS.items()},
        "coin": grid([inked(coin) for coin in COINS]),
        "flame": grid([sprite(flame, PALETTE) for flame in FLAMES]),
    }
