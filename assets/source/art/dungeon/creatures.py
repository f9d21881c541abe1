"""The hero, the monsters and the ghost. All face right."""

from PIL.Image import Image

from ..sheet import grid
from .ink import inked

HERO = """
    ....rRRR......
    ...rRRRRRR....
    ..rrRRRRRRR...
    .rrRRRddddR...
    ..rRRdsssss.y.
    ..rRRdsksks.T.
    ..rrRdsssss.t.
    ...rrrdssd..t.
    ...yyyyyyo..t.
    ..royRRRRRRss.
    ..rRRrRRRRr.t.
    .rrRRrRRRRr...
    .rrbbbbybbr...
    .drrRRRRRRr...
"""
SKELETON = """
    ...gwwww...L
    ..gwwwwww..L
    ..gwkkwkk..L
    ..gwkRwkR..L
    ..gwwwkww..L
    ...gwwww...L
    ...gwkwk...L
    .....g....oyo
    ..gwwwwww..t.
    .g.kkwkk.www.
    .w.gwwww.....
    .w..kwk......
    ...gwwww.....
"""
# Standing, and then the four steps of a walk. 1 is a leg and 2 a foot.
LEGS = [
    "....1..1.. ....22.22.",
    "...1....1. ..22....22",
    "....1.11.. ....22....",
    ".....11... ....2222..",
    "...11..1.. .......22.",
]
BATS = [
    """
    pp...........pp
    Ppp..p...p..ppP
    .PPp.pPPPp.pPP.
    .pPPpPyPyPpPPp.
    ..p.pPPPPPp.p..
    .....pwpwp.....
    ......ppp......
    ...............
    """,
    """
    ...............
    .....p...p.....
    .....pPPPp.....
    .pPPpPyPyPpPPp.
    pPPPPPPPPPPPPPp
    p.p.ppwpwpp.p.p
    ......ppp......
    ...............
    """,
    """
    ...............
    .....p...p.....
    .....pPPPp.....
    ....pPyPyPp....
    ..pPPPPPPPPPp..
    .pPPppwpwppPPp.
    .pPp..ppp..pPp.
    ..p.........p..
    """,
]
GHOST = """
    ....cCCC....
    ..ccCCCCCC..
    .ccCCCCCCCC.
    .cCCCkCCkCC.
    ucCCCkCCkCCC
    ucCCCCCCCCCC
    uccCCCuuCCCC
    uccCCCCCCCCc
    uuccCCCCCCcc
    uucccCCCCccc
    uuuccccccccc
    uu.ucc.ucc.c
    u...u...u...
"""


def walker(body: str, leg: str, foot: str) -> Image:
    legs = [pose.replace("1", leg).replace("2", foot) for pose in LEGS]
    return grid([inked(f"{body} {pose}") for pose in legs])


def sheets() -> dict[str, Image]:
    return {
        "hero": walker(HERO, "b", "t"),
        "skeleton": walker(SKELETON, "g", "w"),
        "bat": grid([inked(bat) for bat in BATS]),
        "ghost": inked(GHOST),
    }
