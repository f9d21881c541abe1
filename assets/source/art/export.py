"""Write pictures as small PNG files."""

import io
from collections.abc import Mapping
from pathlib import Path

import imagequant  # type: ignore[import-untyped]
import oxipng
from PIL import Image


def save(
    folder: Path, images: Mapping[str, Image.Image], *, palette: bool = False
) -> None:
    """Write each image as NAME.png; `palette` first reduces it to 256 colours."""
    for name, image in images.items():
        if palette:
            image = imagequant.quantize_pil_image(image, dithering_level=0.0)
        raw = io.BytesIO()
        image.save(raw, "PNG")
        packed = oxipng.optimize_from_memory(raw.getvalue(), level=2)
        (folder / f"{name}.png").write_bytes(packed)
