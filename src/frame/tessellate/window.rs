//! The part of a view that is being tessellated.

use macroquad::math::Affine2;

use crate::frame::view::View;
use crate::geometry::Bounds;

#[derive(Clone, Copy)]
pub(crate) struct Window<'a> {
    pub view: &'a View<'a>,
    /// Patches that lie outside these pixels may be left out.
    pub pixels: Bounds,
}

impl Window<'_> {
    /// A box round the window, in the space that `transform` takes to pixels.
    pub fn in_space(&self, transform: &Affine2) -> Bounds {
        Bounds::around(&self.pixels.transformed(&transform.inverse()))
    }

    /// Whether a box may reach into the window, once `transform` has taken it to pixels.
    #[inline]
    pub fn shows(&self, bounds: Bounds, transform: &Affine2) -> bool {
        Bounds::around(&bounds.transformed(transform)).overlaps(self.pixels)
    }
}
