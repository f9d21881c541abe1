//! Text, shapes and particles.

use macroquad::color::WHITE;
use macroquad::math::Vec2;

use super::{Loader, each};
use crate::assets::{Assets, Font};
use crate::format::schema::{ParticlesDesc, ShapeDesc, TextDesc};
use crate::format::syntax::{Head, Listed, Located, Word};
use crate::scene::{Particles, Shape, Span, Text};

impl Loader<'_> {
    pub(super) fn text(&mut self, desc: &TextDesc) -> Text {
        let mut text = desc.apply(Text::default());
        let words = |words: &Option<Word>| words.as_ref().map_or("", Word::text).to_owned();
        text.string = words(&desc.text);
        text.spans = each(&desc.spans).iter().map(|span| span.apply(Span::new(words(&span.text)))).collect();
        text.font = desc.font.as_ref().map(|paths| self.font(paths));
        text
    }

    pub(super) fn font(&mut self, paths: &[Word]) -> Font {
        let fonts: Vec<_> = paths.iter().filter_map(|path| self.asset(path, Assets::font)).collect();
        self.assets.font_list(&fonts)
    }

    /// A panel gives its backdrop a size, so that needs no form.
    pub(super) fn shape(&mut self, desc: &ShapeDesc, is_backdrop: bool) -> Option<Shape> {
        let shape = match desc {
            ShapeDesc { rect: Some(size), .. } => Shape::rounded(*size, desc.radius.unwrap_or(0.0), WHITE),
            ShapeDesc { circle: Some(radius), .. } => Shape::circle(*radius, WHITE),
            ShapeDesc { polygon: Some(points), .. } => Shape::polygon(self.points(desc.head, points, 3)?, WHITE),
            ShapeDesc { line: Some(points), .. } => {
                Shape::line(self.points(desc.head, points, 2)?, desc.width.unwrap_or(1.0), WHITE)
            }
            _ if is_backdrop => Shape::rounded(Vec2::ZERO, desc.radius.unwrap_or(0.0), WHITE),
            _ => return self.lacks(desc.head, "a shape needs `rect`, `circle`, `polygon` or `line`"),
        };
        Some(desc.apply(shape))
    }

    pub fn points<'p>(&mut self, head: Head, points: &'p Located<Listed<Vec2>>, least: usize) -> Option<&'p [Vec2]> {
        match points.value.len() {
            count if count >= least || head.has_errors => Some(&points.value),
            count => {
                self.report.refuse(points.pos, format_args!("this shape needs {least} points or more, and has {count}"))
            }
        }
    }

    pub(super) fn particles(&mut self, desc: &ParticlesDesc) -> Particles {
        let image = desc.image.as_ref().and_then(|image| self.asset(image, Assets::image));
        let particles = desc.apply(Particles { image, ..Particles::default() });
        if let Some(excess) = particles.excess() {
            self.report.refuse::<()>(desc.head.pos, excess);
        }
        particles
    }
}
