"""Redraw the art: `python -m art [SET...]`, run from assets/source."""

import argparse
from collections.abc import Callable
from pathlib import Path

from . import attic, duel, dungeon, forest, lighting, sounds, woodland

ASSETS = Path(__file__).resolve().parents[2]
SETS: dict[str, Callable[[Path], None]] = {
    "forest": forest.build,
    "woodland": woodland.build,
    "duel": duel.build,
    "dungeon": dungeon.build,
    "attic": attic.build,
    "lighting": lighting.build,
    "sounds": sounds.build,
}


def main() -> None:
    parser = argparse.ArgumentParser(prog="art", description="Redraw the art.")
    parser.add_argument("sets", nargs="*", help=f"any of {', '.join(SETS)} (all)")
    names = parser.parse_args().sets or list(SETS)
    for name in names:
        if name not in SETS:
            parser.error(f"no set named {name!r}; choose from {', '.join(SETS)}")
    for name in names:
        folder = ASSETS / name
        folder.mkdir(exist_ok=True)
        SETS[name](folder)
        print(f"drew {name}")


if __name__ == "__main__":
    main()
