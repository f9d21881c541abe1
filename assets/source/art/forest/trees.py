"""The trees, each standing on the middle of its bottom edge."""

from random import Random

from PIL.Image import Image

from ..canvas import Canvas
from ..color import fade, horizontal, ramp, vertical
from ..foliage import Lobe, bough, clump, leafy, moss
from ..shapes import Joint, Shape, blade, leaf, limb, oval, spline, svg

OAK = ["#11293d", "#16444f", "#1f6659", "#3a8b5f", "#78b068", "#c9d47c"]
PINE = ["#111f3a", "#17344c", "#1f5060", "#357370", "#7fa382"]
BIRCH = ["#6b3558", "#b04e58", "#e27b55", "#f7ad62", "#ffdc92"]
MAPLE = ["#33204c", "#5c2a5c", "#963a66", "#cf5a6c", "#f7977c"]
BEECH = ["#0a1024", "#0e1830", "#13263f", "#1b3c4e"]

Limbs = list[list[Joint]]


def _wood(limbs: Limbs) -> Shape:
    shape = limb(*limbs[0])
    for joints in limbs[1:]:
        shape |= limb(*joints)
    return shape


def _grain(c: Canvas, rng: Random, limbs: Limbs, inks: list[str]) -> None:
    """Streak the bark along each limb."""
    for joints in limbs:
        spine = spline(joints)
        for _ in range(int(joints[0][2] * 0.9)):
            start, across = rng.randrange(len(spine) - 9), rng.uniform(-0.42, 0.42)
            run = zip(spine[start::4], (0.1, rng.uniform(1, 2.2), 0.1), strict=False)
            streak = [(x + w * across, y, thick) for (x, y, w), thick in run]
            c.glaze(rng.choice(inks), limb(*streak))


def _crown(
    c: Canvas, rng: Random, lobes: list[Lobe], tones: list[str], size: float
) -> None:
    """Clumps that brighten towards the upper left."""
    for lobe in lobes:
        light = 0.9 - 0.4 * lobe[0] / c.width - 0.5 * lobe[1] / c.height
        clump(c, rng, lobe, tones, light + rng.uniform(-0.04, 0.04), size)


def _tuft(c: Canvas, rng: Random) -> None:
    """Grass that hides where the trunk ends."""
    for _ in range(26):
        u = rng.uniform(-1, 1)
        x, tall = c.width / 2 + u * 17, rng.uniform(8, 18) * (1 - 0.5 * abs(u))
        ink = vertical(c.height - 16, c.height, "#5f9a6c", "#3a7060")
        c.fill(blade(x, c.height, tall, u * 7, 3), ink)


def oak() -> Image:
    c, rng = Canvas(380, 360, 2), Random(21)
    for lobe in [(190, 92, 80, 44), (116, 112, 48, 26), (268, 116, 48, 28)]:
        leafy(c, rng, lobe, OAK[1], 10)
    for lobe in [(62, 196, 36, 18), (322, 200, 34, 18), (196, 142, 36, 20)]:
        leafy(c, rng, lobe, OAK[1], 10)
    limbs: Limbs = [
        [
            (190, 338, 62),
            (194, 300, 44),
            (186, 255, 42),
            (190, 215, 36),
            (198, 120, 14),
        ],
        [(186, 266, 26), (156, 226, 21), (112, 212, 14), (64, 186, 7)],
        [(192, 252, 25), (228, 220, 20), (272, 214, 13), (320, 188, 7)],
        [(146, 222, 14), (130, 184, 12), (112, 120, 7)],
        [(236, 218, 14), (258, 180, 11), (268, 120, 7)],
        [(186, 296, 26), (166, 330, 24), (142, 343, 14), (118, 351, 3)],
        [(198, 296, 26), (218, 327, 24), (244, 336, 14), (268, 348, 3)],
        [(188, 310, 26), (178, 338, 20), (162, 356, 4)],
        [(196, 310, 26), (204, 338, 21), (220, 356, 4)],
    ]
    wood = _wood(limbs)
    c.fill(wood, horizontal(140, 225, "#7d4c4c", "#5e3a48", "#3a2840"))
    with c.inside(wood):
        _grain(c, rng, limbs[:1] * 2, ["#2a1c3670", "#2a1c3650", "#b0705c50"])
        c.fill(wood - wood.moved(4, 1.5), "#dd9468", blur=0.7)
        c.fill(wood - wood.moved(-6, -3), "#241a3690", blur=1.5)
        c.fill(c.frame, vertical(150, 250, "#14223ae0", "#14223a00"))
        for patch in [(146, 337, 20, 5), (238, 334, 15, 5)]:
            moss(c, rng, patch, "#4f8a5e")
    hollow = svg("M189 258 C199 264 201 286 190 290 C178 287 179 266 189 258 Z")
    c.line(hollow, horizontal(180, 200, "#4a2e42", "#a8695a"), 4)
    c.fill(hollow, "#1a1229")
    for x in (186.4, 193):
        c.fill(oval(x, 276, 2.3), "#ffd873")
        c.fill(oval(x + 0.4, 276, 1.1), "#1a1229")
    lobes: list[Lobe] = [
        (196, 42, 48, 30), (138, 60, 44, 29), (254, 64, 44, 29), (88, 98, 42, 27),
        (302, 106, 42, 27), (192, 84, 46, 27), (140, 108, 40, 24), (248, 114, 42, 25),
        (52, 146, 36, 23), (334, 154, 32, 22), (96, 142, 30, 18), (292, 148, 28, 17),
        (194, 130, 36, 21), (48, 186, 32, 19), (328, 194, 32, 19), (84, 208, 22, 12),
        (292, 216, 20, 11),
    ]  # fmt: skip
    _crown(c, rng, lobes, OAK, 10)
    return c.image()


def pine() -> Image:
    c, rng = Canvas(170, 350, 2), Random(2)
    trunk = limb((85, 349, 19), (85, 332, 12), (85, 200, 9))
    c.fill(trunk, horizontal(78, 92, "#8a5850", "#2c2038", "#231b34"))
    for tier in range(11, -1, -1):
        y, reach, drop = 4 + tier * 21.5, 11 + tier * 5.8, 32 + tier * 2.6
        x, light = 85 + rng.uniform(-2, 2), 0.72 - tier * 0.02
        bough(c, rng, (x, y + 5, reach * 0.94, drop), ramp(PINE, 0.08))
        shades = [ramp(PINE, light + shift) for shift in (0.3, -0.12, -0.35)]
        bough(c, rng, (x, y, reach, drop), horizontal(x - reach, x + reach, *shades))
        for _ in range(4 + tier * 2):
            t = rng.uniform(-0.7, 0.6)
            needle = leaf(
                x + t * reach, y + drop * 0.72, drop * 0.24, 90 - t * 70, 0.16
            )
            c.glaze(ramp(PINE, light + 0.08 - t * 0.3), needle)
    _tuft(c, rng)
    return c.image()


def birch() -> Image:
    c, rng = Canvas(170, 340, 2), Random(14)
    for lobe in [(86, 70, 34, 36), (62, 124, 28, 22), (114, 132, 26, 22)]:
        leafy(c, rng, lobe, BIRCH[1], 7)
    limbs: Limbs = [
        [(85, 339, 16), (86, 318, 11), (81, 240, 10), (88, 150, 8), (85, 40, 3)],
        [(82, 226, 5), (62, 196, 4), (40, 160, 2)],
        [(84, 204, 5), (110, 180, 4), (130, 150, 2)],
        [(87, 150, 4), (66, 122, 3), (50, 96, 2)],
    ]
    wood = _wood(limbs)
    c.fill(wood, "#cdb8cc")
    c.glaze("#ffecd8", wood - wood.moved(4, 0), blur=0.6)
    with c.inside(wood):
        c.fill(wood - wood.moved(-2.5, 0), "#857aa8")
        for x, y, width in spline(limbs[0], 9):
            side = rng.choice((-1, 1))
            root = (x + side * width * 0.6, y + rng.uniform(-3, 3))
            scar = leaf(*root, width * rng.uniform(0.4, 0.9), 90 + side * 94, 0.26)
            c.fill(scar, "#40304f")
        c.fill(c.frame, vertical(300, 340, "#40304f00", "#40304fd0"))
    lobes: list[Lobe] = [
        (88, 26, 15, 13), (74, 44, 22, 14), (106, 56, 21, 14), (60, 70, 24, 15),
        (94, 76, 24, 14), (122, 90, 21, 13), (46, 98, 25, 15), (78, 104, 20, 12),
        (120, 116, 28, 15), (50, 126, 22, 12), (34, 148, 24, 13), (136, 146, 22, 13),
        (58, 164, 17, 9), (118, 170, 18, 9),
    ]  # fmt: skip
    _crown(c, rng, lobes, BIRCH, 7)
    for x, y, rx, ry in lobes[4:]:
        for _ in range(7):
            spot = (x + rng.uniform(-rx, rx), y + ry + rng.uniform(2, 14))
            c.fill(leaf(*spot, 5.5, rng.uniform(60, 120), 0.5), rng.choice(BIRCH[2:4]))
    _tuft(c, rng)
    return c.image()


def maple() -> Image:
    c, rng = Canvas(190, 220, 2), Random(31)
    leafy(c, rng, (96, 88, 60, 44), MAPLE[1], 8)
    limbs: Limbs = [
        [(95, 219, 22), (96, 200, 13), (91, 160, 11), (97, 90, 6)],
        [(92, 172, 8), (70, 146, 6), (48, 120, 3)],
        [(92, 162, 8), (120, 140, 6), (140, 116, 3)],
    ]
    wood = _wood(limbs)
    c.fill(wood, "#35243f")
    c.glaze("#a5645e", wood - wood.moved(2.2, 0))
    lobes: list[Lobe] = [
        (96, 32, 32, 22), (58, 58, 30, 21), (134, 62, 30, 21), (96, 72, 30, 19),
        (38, 98, 26, 18), (154, 102, 24, 18), (76, 104, 24, 15), (120, 106, 24, 15),
        (44, 126, 19, 11), (146, 130, 19, 11),
    ]  # fmt: skip
    _crown(c, rng, lobes, MAPLE, 8)
    _tuft(c, rng)
    return c.image()


def beech() -> Image:
    """A giant in near silhouette, to frame the picture."""
    c, rng = Canvas(520, 720, 1.6), Random(17)
    limbs: Limbs = [
        [
            (260, 720, 120),
            (258, 650, 72),
            (250, 520, 58),
            (262, 360, 54),
            (256, 150, 34),
        ],
        [(258, 350, 34), (300, 270, 24), (370, 226, 15), (470, 204, 5)],
        [(258, 380, 32), (206, 286, 22), (140, 240, 14), (60, 220, 5)],
        [(322, 254, 12), (346, 200, 9), (390, 150, 5)],
        [(262, 630, 44), (302, 690, 32), (372, 716, 6)],
        [(254, 630, 44), (214, 690, 32), (150, 716, 6)],
    ]
    wood = _wood(limbs)
    c.fill(wood, "#0f162e")
    _grain(c, rng, limbs[:1], ["#080c1e", "#1c2444"])
    c.glaze("#37305a", wood - wood.moved(-3, -1), blur=0.6)
    lobes: list[Lobe] = [
        (260, 64, 96, 48), (150, 106, 80, 46), (370, 104, 80, 46), (260, 140, 90, 50),
        (84, 170, 62, 40), (440, 160, 58, 36), (170, 186, 62, 36), (346, 178, 64, 34),
        (262, 216, 62, 34), (74, 228, 48, 24), (462, 204, 38, 20), (396, 222, 34, 17),
        (318, 250, 30, 16),
    ]  # fmt: skip
    for lobe in lobes:
        clump(c, rng, lobe, BEECH, 0.3 + lobe[1] / 900, 15)
    for x, y, drop in [(338, 250, 74), (356, 232, 48), (420, 226, 52), (120, 240, 70)]:
        c.fill(
            limb((x, y, 1.6), (x + 2, y + drop / 2, 1.3), (x, y + drop, 1)), BEECH[1]
        )
        for i in range(drop // 7 + 1):
            c.fill(leaf(x + 1, y + i * 7, 11, 90 + (-1) ** i * 48, 0.48), BEECH[2])
    for trunk_x, trunk_y, _ in spline(limbs[0], 16)[6:36]:
        root = (trunk_x + 14 + rng.uniform(-9, 9), trunk_y)
        c.fill(leaf(*root, 12, rng.uniform(20, 160), 0.6), rng.choice(BEECH[2:]))
    c.glaze(vertical(640, 715, fade("#0c1429", 0), "#0c1429"))
    return c.image()
