//! Particle emitters: a patch for each live particle.

use macroquad::math::Vec2;

use super::figure::{self, raster_scale};
use super::patch::{PartOf, Patch, Source};
use super::window::Window;
use crate::frame::traverse::Placed;
use crate::geometry::{Bounds, stretch};
use crate::scene::{Filter, Moment, Particles, Space};

#[inline(never)]
pub(super) fn tessellate(window: &Window, placed: Placed, particles: &Particles, mut emit: impl FnMut(&Patch)) {
    if particles.lasting_bounds().is_some_and(|bounds| !window.shows(bounds, &placed.transform)) {
        return;
    }
    let scene = window.view.scene;
    let to_world = scene.world_transform(placed.id).filter(|_| particles.space == Space::World).unwrap_or_default();
    let now = Moment { age: placed.age, to_world, emitting: particles.emitting };
    let to_pixels = placed.transform * to_world.inverse();
    let alive = particles.alive(now, scene.tree.histories.get(&placed.id));
    let (source, part, rectangle, filter) = match &particles.image {
        Some(image) => {
            let size = image.whole().size();
            let centred = Bounds::anchored(size, Vec2::splat(0.5));
            (Source::image(image, image.whole()), Bounds::new(Vec2::ZERO, size), centred, scene.filter)
        }
        None => {
            // One raster of a disc serves them all, at the size of the largest.
            let (figure, (_, largest)) = (&scene.corner_figures[1], particles.extremes());
            let scale =
                raster_scale(figure, (stretch(&placed.transform) * largest).max(Vec2::ONE).ceil(), &placed.transform);
            if figure.is_tiled(scale) {
                return alive.for_each(|particle| {
                    let transform = to_pixels * particle.transform;
                    figure::tessellate(
                        window,
                        figure,
                        &transform,
                        Vec2::splat(4.0),
                        particle.color,
                        particles.blend,
                        &mut emit,
                    );
                });
            }
            let part = figure.extent(scale, Vec2::ZERO).bounds();
            (Source::Figure { figure, scale, shift: Vec2::ZERO }, part, part.scaled(scale.recip()), Filter::Linear)
        }
    };
    for particle in alive {
        let corners = rectangle.transformed(&(to_pixels * particle.transform));
        let (color, blend) = (particle.color, particles.blend);
        emit(&Patch { source, part, corners, color, blend, filter, part_of: PartOf::Nothing });
    }
}
