//! Lays a sheet's finished rings on the picture, beneath their art.

use macroquad::math::{Vec2, Vec4};

use super::held::HeldArt;
use super::members::{Members, Style};
use super::slot::Slot;
use crate::frame::passes::context::Context;
use crate::frame::plan::{Blending, DrawState};
use crate::frame::program::{BuiltIn, CompositeOutput};
use crate::frame::quad::{Quad, premultiplied};
use crate::frame::textures::{Scratch, TextureId};
use crate::geometry::Area;

/// `has_art` says whether any art was drawn in [`Scratch::OutlinedArt`].
pub(super) fn composite(
    context: &mut Context,
    style: &Style,
    members: &Members,
    slots: &[Slot],
    has_art: bool,
    held: &mut HeldArt,
) {
    let steps: &[(CompositeOutput, Blending)] = match (has_art, style.original) {
        (false, _) => &[(CompositeOutput::Ring, Blending::Over)],
        (true, None) => &[(CompositeOutput::ArtOverRing, Blending::Over)],
        // The art in the picture has been lit or graded, and its copy has not. So the picture's own is kept.
        (true, Some(_)) => {
            &[(CompositeOutput::RemoveBackground, Blending::Multiply), (CompositeOutput::AddRing, Blending::Sum)]
        }
    };
    let uniforms = context.plan.add_uniforms([
        ("Softness", Vec4::splat(style.softness)),
        ("Fill", premultiplied(style.outline.fill.unwrap_or_default()).to_vec()),
        ("Corner", Vec4::from((context.view.area.min.as_vec2(), Vec2::ZERO))),
    ]);
    let [rings, art, bodies] = [Scratch::Rings, Scratch::OutlinedArt, Scratch::Bodies].map(TextureId::Scratch);
    let textures = [TextureId::Blank, rings, art, bodies, style.original.unwrap_or_default()];
    let (many_colors, glow, bodies) = (style.many_colors, style.softness > 0.0, style.needs_bodies);

    context.plan.begin(context.surface);
    for slot in slots {
        held.release(context, members.first_held_for(slot.group));
        let color = members.of_group(slot.group).find_map(|member| Some(member.ring.as_ref()?.color));
        let quad = |&area: &Area| Quad { color: color.unwrap_or_default(), ..Quad::copy(area.moved(slot.shift), area) };
        for &(output, blending) in steps {
            let program = BuiltIn::Composite { output, many_colors, glow, bodies };
            let state = DrawState::new(program, blending, context.view.area, &textures);
            let polygons = slot.shown.iter().map(|area| quad(area).polygon());
            context.plan.draw(&DrawState { uniforms: uniforms.clone(), ..state }, None, polygons);
        }
    }
}
