//! Turns a draw list into the draws of a camera's picture.

use macroquad::math::{IVec2, Vec2};

use super::Device;
use super::atlas::Atlas;
use super::cells::cells_of;
use super::list::{DrawList, Run, Special};
use super::lister::whole_image;
use super::plan::{Blending, BuiltIn, Pen, Plan, Program, Stream, TextureId};
use super::quad::Quad;
use super::trim::{Cut, Trimmer};
use super::view::View;
use crate::geometry::Area;
use crate::scene::{Blend, Filter, Input, Material, Scene};

pub(crate) struct Painter {
    trimmer: Trimmer,
    order: Vec<u32>,
}

impl Default for Painter {
    fn default() -> Self {
        Self { trimmer: Trimmer::for_pictures(), order: Vec::new() }
    }
}

impl Painter {
    /// Draws the runs that are not yet painted.
    pub fn paint(
        &mut self,
        view: &View,
        list: &DrawList,
        own_target: TextureId,
        device: Device,
        atlas: &mut Atlas,
        plan: &mut Plan,
    ) {
        let seen = |index: &u32| list.runs[*index as usize].look.layers.intersects(view.camera.layers);
        self.order.clear();
        self.order.extend((list.painted as u32..list.runs.len() as u32).filter(seen));
        self.trimmer.hidden.reset(cells_of(view.area));
        self.trimmer.trim(list, &self.order, device.cells_per_quad, |run| match run.look.blend {
            _ if !device.software || matches!(list.special(run), Some(Special::Material(..))) => Cut::Whole,
            Blend::Normal if list.quads[run.quads.start].alpha() == 255 => Cut::Hiding,
            _ => Cut::Trimmed,
        });

        let quads_of = |index: u32| &list.runs[index as usize].quads;
        let in_place = self.trimmer.changed_nothing()
            && self.order.windows(2).all(|pair| quads_of(pair[0]).end == quads_of(pair[1]).start);
        let mut runs = self.trimmer.trimmed(list, &self.order);
        let tinted = runs.clone().any(|(run, _)| run.tinted && run.extra.special.is_none());
        let plain = if tinted { BuiltIn::Sprite } else { BuiltIn::Copy };
        let smooth =
            runs.clone().any(|(run, _)| run.extra.special.is_some() && run.look.filter == Some(Filter::Linear));
        // The stroke shader's pen, and how many more plain runs it is to draw.
        let mut bridge: Option<(Pen, usize)> = None;
        while let Some((run, quads)) = runs.next() {
            let (blending, filter) = (blending(run.look.blend), run.look.filter);
            let mut pen = Pen::new(plain, blending, view.area, run.look.texture);
            match (list.special(run), &mut bridge) {
                (Some(Special::Stroke(stroke)), _) => {
                    (pen.program, pen.samplers[1]) = (Program::BuiltIn(BuiltIn::Stroke { smooth }), stroke.page);
                    plan.draw_stroked(&pen, filter, quads.iter().map(|part| stroke.dress(part)));
                    bridge = Some((pen, plain_runs_to_bridge(list, run, runs.clone(), view.area)));
                }
                (Some(Special::Material(material, texels)), _) => {
                    let pen = with_material(pen, material, *texels, view.scene, atlas, plan);
                    if !pen.samplers.contains(&own_target) {
                        plan.draw(&pen, filter, quads.iter().copied());
                    }
                }
                (None, Some((pen, left @ 1..))) => {
                    plan.draw_stroked(pen, filter, quads.iter().map(|quad| quad.unstroked()));
                    *left -= 1;
                }
                (None, _) if in_place => plan.batch(&pen, filter, Stream::Listed, run.quads.clone()),
                (None, _) => plan.draw(&pen, filter, quads.iter().copied()),
            }
            if let Some((members, models)) = run.extra.swarm.map(|swarm| list.swarms.get(swarm)) {
                let pen = Pen::new(BuiltIn::Swarm { tinted: run.tinted }, blending, view.area, run.look.texture);
                plan.draw_swarm(pen, filter, members, models);
            }
        }
    }
}

fn blending(blend: Blend) -> Blending {
    match blend {
        Blend::Normal => Blending::Over,
        Blend::Add => Blending::Add,
        Blend::Multiply => Blending::Multiply,
    }
}

/// How many plain runs lie between `stroked` and the next stroked run, if it pays to draw them all in one call.
fn plain_runs_to_bridge<'a>(
    list: &DrawList,
    stroked: &Run,
    rest: impl Iterator<Item = (&'a Run, &'a [Quad])>,
    view: Area,
) -> usize {
    // The stroke shader is the dearer, so a large stretch of plain art gets a draw of its own.
    let mut pixels_left = view.bounds().area() / 4.0;
    for (count, (run, quads)) in rest.enumerate() {
        if (run.look.texture, run.look.blend) != (stroked.look.texture, stroked.look.blend) {
            break;
        }
        let affordable = |quad: &Quad| {
            pixels_left -= quad.bounds().intersection(view.bounds()).area();
            pixels_left > 0.0
        };
        match list.special(run) {
            Some(Special::Stroke(..)) => return count,
            None if quads.iter().all(affordable) => {}
            _ => break,
        }
    }
    0
}

/// `pen`, changed to draw with a material. `texels` is the size that the shader is told, or zero for the texture's own.
pub(super) fn with_material(
    mut pen: Pen,
    material: &Material,
    texels: Vec2,
    scene: &Scene,
    atlas: &mut Atlas,
    plan: &mut Plan,
) -> Pen {
    for (sampler, input) in pen.samplers[1..].iter_mut().zip(&material.0.inputs) {
        *sampler = match input {
            Some(Input::Image(image)) => atlas.spot(&whole_image(image, IVec2::ZERO)).texture,
            Some(Input::Target(name)) => {
                scene.target_index(name).map_or(TextureId::Blank, |index| TextureId::Target(index as u32))
            }
            None => TextureId::Blank,
        };
    }
    if texels != Vec2::ZERO {
        pen.uniforms = plan.add_uniforms([("TexelSize", texels.recip().extend(0.0).extend(0.0))]);
    }
    Pen { program: Program::Material(material.clone()), ..pen }
}
