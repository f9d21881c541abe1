"""A wizard facing right, put together from a head, a robe, boots and a staff."""

from PIL import Image

from ..sheet import grid
from .pixels import stamp

COMMON = {
    "s": "#ffcfa0", "n": "#e8907c", "e": "#241a38", "w": "#f6f2f0", "g": "#bcb8d4",
    "y": "#ffd458", "b": "#8a5638", "t": "#c08a50",
}  # fmt: skip
RED = {**COMMON, "L": "#ff8a5c", "M": "#e0444c", "D": "#982c50", "o": "#ffb040"}
BLUE = {**COMMON, "L": "#78d4ff", "M": "#3c88ec", "D": "#3450b0", "o": "#70ffe0"}

HEAD = """
    ...MML......
    ..D.MML.....
    ....DMML....
    ....DMML....
    ...DMMMML...
    ...yyyyyy...
    .DDMMMMMMLL.
    DDDDDDMMMMML
    ...gnnnnnn..
    ...gsesses..
    ...gwssnns..
    ....gwwwww..
    .....gwwww..
    ......gww...
    .......w....
"""
ROBE = """
    ..DMMMMMM.
    .DMMMMMMM.
    .DMLMMMMML
    .DMLMMMMML
    .DDssbyybM
    .DMMMMMMM.
    DDMMMMMML.
    DDMMMMMMML
    yyyyyyyyyy
"""
STAND = "...bb..bb. ...bbb.bbb"
STRIDE = "bbb.....bb b.......bbb"
PASS = "...bbbb... .....bbb.."
REACH = ".bb....bbb .bbb......"
TUCK = ".bbb..bbb."
STAFF = ".o. owo .o. .t. .t. .t. .b. ss. .b. .b. .b. .b. .b."
THRUST = "......o. .....owo MLsttwww MMs..owo ......o."

# Boots, how far the body sinks, and whether the staff is thrust forward.
POSES = (
    (STAND, 0, False),
    (STAND, 1, False),
    (STRIDE, 0, False),
    (PASS, -1, False),
    (REACH, 0, False),
    (PASS, -1, False),
    (TUCK, -1, False),
    (STRIDE, 1, True),
)


def sheet(palette: dict[str, str]) -> Image.Image:
    frames = []
    for boots, sink, casting in POSES:
        frame = Image.new("RGBA", (16, 24))
        lift = min(sink, 0)
        stamp(frame, ROBE, palette, 2, 13 + lift)
        if lift and boots != TUCK:
            stamp(frame, "bbb", palette, 6, 21)
        stamp(frame, boots, palette, 2, 21 if boots == TUCK else 22)
        stamp(frame, HEAD, palette, 0 if casting else 1, 2 + sink)
        if casting:
            stamp(frame, THRUST, palette, 8, 13)
        else:
            stamp(frame, STAFF, palette, 12, 10 + sink - 2 * (boots == TUCK))
        frames.append(frame)
    return grid(frames)
