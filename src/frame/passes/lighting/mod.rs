//! A camera's `Lighting` effect. `docs/lighting.md` tells how it works.
//!
//! The contours of the [`casters`] give each of the [`lights`] a [`shadow_map`], and a [`fan`] marks where that matters.
//! The polygons that [`cover`] the lights are added up in a buffer, along with the shadows of the [`sun`]. The picture is
//! multiplied by that, but for its [`special_art`].

mod blocker;
mod casters;
mod cover;
mod diamond;
mod fan;
mod lights;
mod maps;
mod pages;
mod shadow_map;
mod special_art;
mod sum;
mod sun;
mod zones;

use macroquad::color::Color;
use macroquad::math::{IVec2, Vec3, Vec4};
use rustc_hash::FxHashSet;

use self::casters::Casters;
use self::lights::{PlacedLight, TO_BUFFER, as_light};
use self::maps::ShadowMaps;
use self::pages::Pages;
use self::shadow_map::{MOST_DIRECTIONS, Surroundings};
use self::special_art::{Feet, Foot, SpecialArt};
use self::sum::LightBuffer;
use self::sun::PlacedSun;
use super::context::{Context, Picture};
use crate::frame::plan::{Blending, DrawState};
use crate::frame::program::BuiltIn;
use crate::frame::quad::Quad;
use crate::frame::textures::{Scratch, TextureId};
use crate::frame::traverse::{Placed, Traversal};
use crate::frame::view::View;
use crate::geometry::{Area, Bounds};
use crate::scene::{Filter, Lighting};

/// The most that the lights together add to a pixel.
const BRIGHTEST: f32 = 2.0;

#[derive(Default)]
pub(crate) struct LightingPass {
    lights: Vec<PlacedLight>,
    feet: Feet,
    casters: Casters,
    maps: ShadowMaps,
    traversal: Traversal,
}

impl LightingPass {
    /// Call after each plan, with whether it will be carried out.
    pub fn end_plan(&mut self, will_run: bool) {
        self.maps.end_plan(will_run);
    }

    /// Draws the picture so far as it is lit.
    pub fn plan(&mut self, context: &mut Context, lighting: &Lighting, picture: Picture) {
        let view = context.view.alone();
        let special = SpecialArt::find(context, view.area);
        let sun = lighting.sun.as_ref().map(|sun| PlacedSun::new(&view, sun));
        let lit_area = self.find_lights_and_feet(context, &view);
        let shadowed = self.lights.iter().filter(|light| light.casts_shadows).map(PlacedLight::caster_area);
        let caster_area = shadowed.chain(sun.map(|sun| sun.caster_area(lit_area))).fold(Bounds::EMPTY, Bounds::union);
        self.casters.collect(&view, lighting.shadows, caster_area, &mut context.resources.contours);

        let buffer = Area::of(view.area.size() + 1);
        let has_normals = special_art::draw_normals(context, buffer, TO_BUFFER);
        context.scratch.begin(Scratch::Light, buffer.size(), context.plan);
        context.plan.clear(Area::EVERYWHERE, Color::default());
        if let Some(sun) = sun {
            let shadows = sun.shadows(&self.casters, view.area.bounds()).map(|shadow| shadow.moved(TO_BUFFER));
            context.plan.draw(&DrawState::new(BuiltIn::Flat, Blending::Max, buffer, &[]), None, shadows);
            self.feet.values_mut().for_each(|foot| foot.add(|point| sun.at(&self.casters, point)));
        }
        // The dimmer the lights are, the finer the buffer's steps can be.
        let range = self.lights.iter().map(|light| light.color).sum::<Vec3>().max_element().clamp(0.25, BRIGHTEST);
        self.add_lights(context, LightBuffer { area: buffer, range, has_normals });

        let ambient = as_light(lighting.ambient);
        if special.has_unlit {
            special.draw_unlit(context);
        }
        if special.has_upright {
            self.feet.values_mut().for_each(|foot| foot.light += ambient);
            special.draw_upright(context, &self.feet);
        }
        let sunlight = sun.map_or(Vec3::ZERO, |sun| sun.color);
        composite(context, picture, special, ambient.extend(range), sunlight.extend(lighting.bands as f32));
    }

    /// Fills the lists of lights and of feet. Gives the pixels whose light matters: those in view, and the feet of what is.
    fn find_lights_and_feet(&mut self, context: &Context, view: &View) -> Bounds {
        let drawn_feet: FxHashSet<_> =
            special_art::drawn(context).filter_map(|batch| context.list.group(batch).foot).collect();
        let mut lit_area = view.area.bounds().grown(1.0);
        // A tall sprite can be in view while its foot, and the lights on that, are not. This margin holds most such feet.
        let mut window = lit_area.grown(if drawn_feet.is_empty() { 0.0 } else { lit_area.size().max_element() / 4.0 });
        loop {
            self.lights.clear();
            self.feet.clear();
            let mut nodes = self.traversal.nodes(view, |_| window);
            while let Some(placed) = nodes.next() {
                let (own, group) = (view.scene.tree.notes[placed.id].lighting(), nodes.group(&placed));
                if let Some(light) = own.light.as_ref().filter(|_| view.draws(group.layers)) {
                    let opacity = placed.opacity * group.compositing.opacity;
                    self.lights.extend(PlacedLight::new(&Placed { opacity, ..placed }, light));
                }
                if let Some(size) = own.foot.filter(|_| drawn_feet.contains(&placed.id)) {
                    let foot = Foot::new(&placed, size);
                    lit_area = lit_area.union(foot.bounds);
                    self.feet.insert(placed.id, foot);
                }
            }
            if window.encloses(lit_area) {
                break;
            }
            window = window.union(lit_area);
        }
        self.lights.retain_mut(|light| light.limit_to(lit_area));
        lit_area
    }

    /// Adds each light to the buffer, and to the feet that it reaches.
    fn add_lights(&mut self, context: &mut Context, buffer: LightBuffer) {
        let most_directions = MOST_DIRECTIONS.min(context.resources.device.largest_texture);
        let surroundings = Surroundings { casters: &self.casters, tree: &context.view.scene.tree, most_directions };
        // Lights that are alike share a shelf, and a draw.
        self.lights.sort_by_key(|light| {
            (light.taps(), light.is_round, light.cone.is_some(), light.image.as_ref().map(|image| image.identity()))
        });
        let maps = self.maps.of(context.view.index, &self.lights, surroundings, &context.resources.workers);
        for (light, map) in self.lights.iter().zip(&*maps) {
            for foot in self.feet.values_mut().filter(|foot| foot.bounds.overlaps(light.bounds)) {
                foot.add(|point| light.at(point) * map.seen(light, point));
            }
        }
        let pages = Pages::new(most_directions, context.plan);
        buffer.add(context, &self.lights, maps, pages);
    }
}

/// Draws the lit picture on the camera's surface. `shaders/lighting/composite.frag` describes `ambient` and `sun`.
fn composite(context: &mut Context, picture: Picture, special: SpecialArt, ambient: Vec4, sun: Vec4) {
    let viewport = context.view.area;
    let uniforms = context.plan.add_uniforms([("Ambient", ambient), ("Sun", sun)]);
    let [light, unlit, upright] = [Scratch::Light, Scratch::Unlit, Scratch::Upright].map(TextureId::Scratch);
    context.plan.begin(context.surface);

    let special_area = if special.area.is_empty() { Area::of(IVec2::ZERO) } else { special.area };
    let plain_parts = Area::of(viewport.size()).without(special_area).map(|part| (part, false));
    for (part, is_special) in plain_parts.chain([(special_area, true)]).filter(|(part, _)| !part.is_empty()) {
        let program = BuiltIn::Lit {
            sun: sun.truncate() != Vec3::ZERO,
            bands: sun.w > 0.0,
            unlit: is_special && special.has_unlit,
            upright: is_special && special.has_upright,
        };
        let state = DrawState::new(program, picture.blending, viewport, &[light, picture.texture, unlit, upright]);
        let quad = Quad { uv: part.bounds().moved(TO_BUFFER), ..Quad::copy(part, part.moved(viewport.min)) };
        let polygon = quad.polygon().with(|vertex| {
            let in_picture = vertex.uv - TO_BUFFER;
            [Vec4::from((in_picture / viewport.size().as_vec2(), in_picture)).into(), [0.0; 4], [0.0; 4], [0.0; 4]]
        });
        context.plan.draw_wide(&DrawState { uniforms: uniforms.clone(), ..state }, Some(Filter::Linear), [polygon]);
    }
}
