"""Colours as hex strings, and gradients of them."""

from collections.abc import Sequence
from dataclasses import dataclass

Point = tuple[float, float]


@dataclass(frozen=True)
class Linear:
    """Evenly spaced colours from `start` to `end`."""

    start: Point
    end: Point
    colors: Sequence[str]


@dataclass(frozen=True)
class Radial:
    """Evenly spaced colours from `center` out to `radius`."""

    center: Point
    radius: float
    colors: Sequence[str]


Ink = str | Linear | Radial


def vertical(top: float, bottom: float, *colors: str) -> Linear:
    return Linear((0, top), (0, bottom), colors)


def horizontal(left: float, right: float, *colors: str) -> Linear:
    return Linear((left, 0), (right, 0), colors)


def rgba(color: str) -> tuple[int, int, int, int]:
    """Split `#rrggbb` or `#rrggbbaa` into bytes."""
    r, g, b, a = bytes.fromhex(color[1:].ljust(8, "f"))
    return r, g, b, a


def fade(color: str, opacity: float) -> str:
    return f"{color[:7]}{round(opacity * 255):02x}"


def mix(a: str, b: str, t: float) -> str:
    pairs = zip(rgba(a), rgba(b), strict=True)
    return "#" + bytes(round(x + (y - x) * t) for x, y in pairs).hex()


def ramp(colors: Sequence[str], t: float) -> str:
    """The colour a fraction `t` along `colors`, clamped to the ends."""
    at = min(max(t, 0), 1) * (len(colors) - 1)
    index = min(int(at), len(colors) - 2)
    return mix(colors[index], colors[index + 1], at - index)
