//! Draws the textures that say what lies in front of a ring: for each pixel, the rank of the last thing drawn there.

use super::batch::Context;
use super::measures::threshold;
use crate::frame::cells::Cells;
use crate::frame::list::Run;
use crate::frame::plan::{Blending, BuiltIn, Pen, Plan, Surface, TextureId};
use crate::frame::quad::Quad;
use crate::frame::trim::{Cut, Trimmer};

/// Draws [`TextureId::Cover`] or [`TextureId::Bodies`] over the `ringed` cells.
pub(super) fn draw(context: &Context, texture: TextureId, ringed: &mut Cells, trimmer: &mut Trimmer, plan: &mut Plan) {
    let Context { job, styles, .. } = context;
    let is_cover = texture == TextureId::Cover;
    let (order, least_alpha) = if is_cover { (&styles.cover, 0.5) } else { (&styles.bodies, job.outline.threshold) };
    // Cover that has faded hides nothing, but a body is a body at any opacity.
    let strength = |quad: &Quad| if is_cover { quad.alpha() } else { 255 };
    trimmer.show_only(ringed.grid(), job.view.area);
    let cut = |run: &Run| if strength(&job.list.quads[run.quads.start]) >= 128 { Cut::Hiding } else { Cut::Trimmed };
    trimmer.trim(job.list, order, job.device.cells_per_quad, cut);

    // Clearing the whole texture would cost a GPU more than all the rest.
    plan.begin(Surface::Texture(texture));
    plan.draw_with(&Pen::new(BuiltIn::Flat, Blending::Replace, job.view.area, TextureId::Blank), None, |wiped| {
        let wipe = |area| wiped.push(Quad::copy(area, area).colored([0; 4]));
        ringed.rectangles(4 * job.device.cells_per_quad, wipe);
    });
    let uniforms = plan.add_uniforms([threshold(least_alpha)]);
    for (&index, (run, quads)) in order.iter().zip(trimmer.trimmed(job.list, order)) {
        let pen = Pen {
            uniforms: uniforms.clone(),
            ..Pen::new(BuiltIn::Mask, Blending::Over, job.view.area, run.look.texture)
        };
        let [high, low] = styles.ranks[index as usize].to_be_bytes();
        plan.draw(&pen, run.look.filter, quads.iter().map(|quad| quad.colored([high, low, strength(quad), 255])));
    }
}
