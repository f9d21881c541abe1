"""An anti-aliased drawing surface."""

from collections.abc import Iterator
from contextlib import contextmanager

import skia  # type: ignore[import-not-found]
from PIL import Image

from .color import Ink, Linear, rgba
from .shapes import Shape, box


def _paint(ink: Ink, blur: float = 0) -> skia.Paint:
    paint = skia.Paint(AntiAlias=True)
    if isinstance(ink, str):
        paint.setColor(skia.Color(*rgba(ink)))
    else:
        colors = [skia.Color(*rgba(color)) for color in ink.colors]
        if isinstance(ink, Linear):
            shader = skia.GradientShader.MakeLinear([ink.start, ink.end], colors)
        else:
            shader = skia.GradientShader.MakeRadial(ink.center, ink.radius, colors)
        paint.setShader(shader)
    if blur:
        paint.setMaskFilter(skia.MaskFilter.MakeBlur(skia.kNormal_BlurStyle, blur))
    return paint


class Canvas:
    """`width` by `height` units of `scale` texels. `wrap` joins the side edges."""

    def __init__(
        self, width: int, height: int, scale: float = 1, *, wrap: bool = False
    ) -> None:
        self.width, self.height = width, height
        texels = round(width * scale)
        self._surface = skia.Surface(texels, round(height * scale))
        self._canvas = self._surface.getCanvas()
        self._canvas.scale(scale, scale)
        self._shifts = (-texels, 0, texels) if wrap else (0,)

    def fill(self, shape: Shape, ink: Ink, blur: float = 0) -> None:
        self._draw(shape, _paint(ink, blur))

    def line(self, shape: Shape, ink: Ink, width: float, blur: float = 0) -> None:
        paint = _paint(ink, blur)
        paint.setStyle(skia.Paint.kStroke_Style)
        paint.setStrokeWidth(width)
        paint.setStrokeCap(skia.Paint.kRound_Cap)
        paint.setStrokeJoin(skia.Paint.kRound_Join)
        self._draw(shape, paint)

    def glaze(self, ink: Ink, shape: Shape | None = None, blur: float = 0) -> None:
        """Recolour what is already drawn, within `shape`, and keep its alpha."""
        paint = _paint(ink, blur)
        paint.setBlendMode(skia.BlendMode.kSrcATop)
        if shape is None:
            self._canvas.drawPaint(paint)
        else:
            self._draw(shape, paint)

    def erase(self, shape: Shape, ink: Ink = "#000000") -> None:
        paint = _paint(ink)
        paint.setBlendMode(skia.BlendMode.kDstOut)
        self._draw(shape, paint)

    def flood(self, ink: Ink) -> None:
        self._canvas.drawPaint(_paint(ink))

    @property
    def frame(self) -> Shape:
        return box(0, 0, self.width, self.height)

    @contextmanager
    def inside(self, shape: Shape) -> Iterator[None]:
        """Clip to `shape`."""
        self._canvas.save()
        self._canvas.clipPath(shape.path, doAntiAlias=True)
        yield
        self._canvas.restore()

    @contextmanager
    def at(
        self, x: float, y: float, turn: float = 0, size: float = 1, flip: bool = False
    ) -> Iterator[None]:
        """Move the origin to (x, y), then turn, scale and mirror about it."""
        self._canvas.save()
        self._canvas.translate(x, y)
        self._canvas.rotate(turn)
        self._canvas.scale(-size if flip else size, size)
        yield
        self._canvas.restore()

    def image(self) -> Image.Image:
        """The picture, in straight alpha."""
        return Image.fromarray(
            self._surface.toarray(
                colorType=skia.kRGBA_8888_ColorType, alphaType=skia.kUnpremul_AlphaType
            )
        )

    def _draw(self, shape: Shape, paint: skia.Paint) -> None:
        for shift in self._shifts:
            self._canvas.save()
            matrix = self._canvas.getTotalMatrix()
            self._canvas.setMatrix(matrix.postTranslate(shift, 0))
            self._canvas.drawPath(shape.path, paint)
            self._canvas.restore()
