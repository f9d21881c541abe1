//! Keeps GL's textures as a plan says they should be.

use macroquad::math::IVec2;
use macroquad::miniquad::{self, FilterMode, MipmapFilterMode, RenderPass, TextureParams};
use rustc_hash::FxHashMap;

use super::Gl;
use crate::frame::{Plan, TextureId};
use crate::scene::Filter;

#[derive(Clone, Copy)]
pub(super) struct Texture {
    pub handle: miniquad::TextureId,
    pub size: IVec2,
    /// For one that is drawn on.
    pub pass: Option<RenderPass>,
    filter: Filter,
}

#[derive(Default)]
pub(super) struct Textures(FxHashMap<TextureId, Texture>);

impl Textures {
    pub fn update(&mut self, gl: Gl, plan: &Plan) {
        for (_, texture) in self.0.extract_if(|id, _| !plan.textures.contains_key(id)) {
            // Deleting leaves miniquad's record of what is bound stale, and GL may use the name again.
            gl.commit_frame();
            match texture.pass {
                Some(pass) => gl.delete_render_pass(pass),
                None => gl.delete_texture(texture.handle),
            }
        }
        for (&id, &size) in &plan.textures {
            let texture = self.0.entry(id).or_insert_with(|| create(gl, id, size));
            if std::mem::replace(&mut texture.size, size) != size {
                gl.texture_resize(texture.handle, size.x as u32, size.y as u32, None);
            }
        }
        for upload in &plan.uploads {
            let (corner, size) = (upload.corner, upload.pixels.size);
            gl.texture_update_part(
                self.0[&upload.texture].handle,
                corner.x,
                corner.y,
                size.x,
                size.y,
                upload.pixels.texels.as_flattened(),
            );
        }
    }

    pub fn get(&self, id: TextureId) -> Option<Texture> {
        self.0.get(&id).copied()
    }

    /// A texture, set to this filter, with its size. One that the plan lacks is blank.
    pub fn sampled(&mut self, gl: Gl, id: TextureId, filter: Filter) -> (miniquad::TextureId, IVec2) {
        let Some(texture) = self.0.get_mut(&id) else { return self.sampled(gl, TextureId::Blank, filter) };
        if id != TextureId::Blank && std::mem::replace(&mut texture.filter, filter) != filter {
            let mode = if filter == Filter::Linear { FilterMode::Linear } else { FilterMode::Nearest };
            gl.texture_set_filter(texture.handle, mode, MipmapFilterMode::None);
        }
        (texture.handle, texture.size)
    }
}

fn create(gl: Gl, id: TextureId, size: IVec2) -> Texture {
    let (width, height) = (size.x as u32, size.y as u32);
    let params = TextureParams {
        width,
        height,
        min_filter: FilterMode::Nearest,
        mag_filter: FilterMode::Nearest,
        ..Default::default()
    };
    let handle = match id {
        TextureId::Blank => gl.new_texture_from_data_and_format(&[0; 4], params),
        _ => gl.new_render_texture(params),
    };
    let is_drawn_on = !matches!(id, TextureId::Blank | TextureId::Page(_) | TextureId::ShadowMaps(_));
    Texture { handle, size, pass: is_drawn_on.then(|| gl.new_render_pass(handle, None)), filter: Filter::Nearest }
}
