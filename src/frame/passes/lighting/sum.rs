//! Adds a view's lights up in the light buffer.

use std::sync::Arc;

use macroquad::math::Vec2;

use super::cover::{Part, cover};
use super::lights::{PlacedLight, TO_BUFFER};
use super::pages::Pages;
use super::shadow_map::ShadowMap;
use crate::frame::atlas::{ImagePart, mip_levels};
use crate::frame::passes::context::Context;
use crate::frame::plan::{Blending, DrawState, Stream, Upload};
use crate::frame::program::{BuiltIn, LIGHTS_PER_TABLE};
use crate::frame::textures::{Scratch, TextureId};
use crate::geometry::{Area, Bounds};
use crate::scene::Filter;

/// The light buffer, once it has been begun.
#[derive(Clone, Copy)]
pub(super) struct LightBuffer {
    pub area: Area,
    /// The light that 1 stands for.
    pub range: f32,
    pub has_normals: bool,
}

/// A light in view, with the page that has its map, and its place there.
struct Shown<'a> {
    light: &'a PlacedLight,
    map: &'a ShadowMap,
    page: TextureId,
    place: Bounds,
}

impl LightBuffer {
    /// Each light has the map beside it.
    pub fn add(self, context: &mut Context, lights: &[PlacedLight], maps: &mut [ShadowMap], mut pages: Pages) {
        let mut shown = Vec::with_capacity(lights.len());
        for (light, map) in lights.iter().zip(maps) {
            let is_in_view = light.bounds.overlaps(self.area.bounds());
            let room = (is_in_view && map.has_shadows()).then(|| pages.add(map.pixels.size, context.plan));
            if std::mem::replace(&mut map.uploaded_at, room) != room
                && let Some((texture, place)) = room
            {
                context.plan.uploads.push(Upload { texture, corner: place.min, pixels: Arc::clone(&map.pixels) });
            }
            let (page, place) = room.unwrap_or_default();
            shown.extend(is_in_view.then_some(Shown { light, map, page, place: pages.fractions(place) }));
        }
        for table in shown.chunks(LIGHTS_PER_TABLE) {
            let start = context.plan.uniforms.len();
            let rows = table.iter().flat_map(|shown| shown.light.table_rows(shown.place, self.range));
            context.plan.uniforms.extend(rows.map(|row| ("Table", row)));
            let uniforms = start..context.plan.uniforms.len();
            // Like parts go together, as they can share a draw.
            for part in [Part::Shaded, Part::Lit] {
                for (number, shown) in (0..).zip(table) {
                    let (state, uv) = self.state(context, shown, part);
                    let (polygons, state) =
                        (&mut context.plan.polygons, DrawState { uniforms: uniforms.clone(), ..state });
                    let first = polygons.len();
                    cover(shown.light, shown.map, part, uv, |polygon| {
                        polygons.push(polygon.moved(TO_BUFFER).colored([number, 0, 0, 0]));
                    });
                    let added = first..polygons.len();
                    context.plan.draw_range(&state, Some(Filter::Linear), Stream::Polygons, added);
                }
            }
        }
    }

    /// How to draw a part of a light, and where its image lies.
    fn state(self, context: &mut Context, &Shown { light, page, .. }: &Shown, part: Part) -> (DrawState, Bounds) {
        let (image, uv) = light.image.as_ref().map_or((TextureId::Blank, Bounds::UNIT), |image| {
            let (size, atlas) = (image.whole().size(), &mut context.resources.atlas);
            let region = atlas.region(ImagePart::alone(image, mip_levels((size / light.radius / 2.0).powf(2.0))));
            (region.texture, region.uv(Bounds::new(Vec2::ZERO, size)))
        });
        let (taps, page) = if part == Part::Shaded { (light.taps(), page) } else { (0, TextureId::Blank) };
        let program = BuiltIn::Light {
            taps,
            round: light.is_round,
            cone: light.cone.is_some(),
            image: light.image.is_some(),
            normals: self.has_normals,
        };
        (DrawState::new(program, Blending::Add, self.area, &[image, page, Scratch::Normals.into()]), uv)
    }
}
