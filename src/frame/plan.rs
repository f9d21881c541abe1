//! A frame as plain data: textures to have, pixels to upload, and commands to run in order.

use std::ops::Range;
use std::sync::Arc;

use macroquad::color::Color;
use macroquad::math::{IVec2, Vec4};
use rustc_hash::FxHashMap;

use super::program::{BuiltIn, Program};
use super::quad::{Polygon, Quad, WidePolygon};
use super::textures::TextureId;
use crate::assets::Pixels;
use crate::geometry::Area;
use crate::limits;
use crate::scene::Filter;

/// What a plan must know of the GL that will carry it out.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Device {
    pub largest_texture: i32,
    /// Whether it should be given [`Stream::Instances`].
    pub instancing: bool,
    /// Whether pixels are shaded on the CPU, where it pays to work out which can be left alone.
    pub software: bool,
}

impl Device {
    /// How many cells of a plain sprite take as long to draw as one more quad does.
    pub fn cells_per_quad(self) -> u32 {
        if self.software { 4 } else { 50 }
    }
}

/// What a pass draws on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Surface {
    Output,
    Texture(TextureId),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Blending {
    Replace,
    Over,
    /// Beneath what the surface holds.
    Under,
    /// Over, but only as far as the surface is opaque, which it stays.
    Atop,
    /// Adds the colour, and keeps the surface's alpha.
    Add,
    /// Adds the alpha too.
    Sum,
    /// Add, but only as far as the surface is opaque.
    AddAtop,
    Multiply,
    /// Keeps the surface only as far as what is drawn is opaque.
    Mask,
    Subtract,
    /// Takes away as much of the surface as would be covered.
    Erase,
    /// The larger value of each channel.
    Max,
}

/// `Texture` first, then the shader's other samplers in the order that it declares them.
pub(crate) type Samplers = [TextureId; 1 + limits::MATERIAL_TEXTURES];

/// All that the geometry of one draw shares.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct DrawState {
    pub program: Program,
    pub blending: Blending,
    pub clip: Area,
    pub samplers: Samplers,
    /// Into [`Plan::uniforms`].
    pub uniforms: Range<usize>,
}

impl DrawState {
    pub fn new(program: BuiltIn, blending: Blending, clip: Area, textures: &[TextureId]) -> Self {
        let mut samplers = Samplers::default();
        samplers[..textures.len()].copy_from_slice(textures);
        Self { program: Program::BuiltIn(program), blending, clip, samplers, uniforms: 0..0 }
    }
}

#[derive(Debug)]
pub(crate) struct Draw {
    pub state: DrawState,
    /// `None` if every sample falls on a texel's centre, so that either will do.
    pub filter: Option<Filter>,
    pub stream: Stream,
    /// Into that stream.
    pub range: Range<usize>,
}

/// One of a plan's lists of geometry.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Stream {
    Instances,
    Polygons,
    WidePolygons,
}

#[derive(Debug)]
pub(crate) enum Command {
    Begin(Surface),
    /// Sets an area to a premultiplied colour.
    Clear(Area, Color),
    Draw(Draw),
}

#[derive(Debug)]
pub(crate) struct Upload {
    pub texture: TextureId,
    pub corner: IVec2,
    pub pixels: Arc<Pixels>,
}

#[derive(Debug, Default)]
pub(crate) struct Plan {
    /// Every texture that must exist, with its size. One that changes size loses its contents.
    pub textures: FxHashMap<TextureId, IVec2>,
    pub uploads: Vec<Upload>,
    pub instances: Vec<Quad>,
    pub polygons: Vec<Polygon>,
    pub wide_polygons: Vec<WidePolygon>,
    pub uniforms: Vec<(&'static str, Vec4)>,
    /// In the order that they were planned.
    pub commands: Vec<Command>,
    /// The order in which to run stretches of `commands`: each target comes before whatever shows it.
    pub schedule: Vec<Range<usize>>,
    /// The scene's time, for materials.
    pub time: f32,
}

impl Plan {
    /// Empties the lists, and keeps their memory.
    pub fn reset(&mut self) {
        self.textures.clear();
        self.textures.insert(TextureId::Blank, IVec2::ONE);
        self.uploads.clear();
        self.instances.clear();
        self.polygons.clear();
        self.wide_polygons.clear();
        self.uniforms.clear();
        self.commands.clear();
        self.schedule.clear();
    }

    /// The commands in the order to run them.
    pub fn scheduled(&self) -> impl Iterator<Item = &Command> + Clone {
        self.schedule.iter().flat_map(|stretch| &self.commands[stretch.clone()])
    }

    pub fn begin(&mut self, surface: Surface) {
        self.commands.push(Command::Begin(surface));
    }

    /// Begins on a texture of this size, cleared to transparent.
    pub fn begin_blank(&mut self, texture: TextureId, size: IVec2) -> Surface {
        self.textures.insert(texture, size);
        self.begin(Surface::Texture(texture));
        self.clear(Area::of(size), Color::default());
        Surface::Texture(texture)
    }

    pub fn clear(&mut self, area: Area, color: Color) {
        self.commands.pop_if(|last| matches!(last, Command::Clear(wasted, _) if area.intersection(*wasted) == *wasted));
        self.commands.push(Command::Clear(area, color));
    }

    /// The same values twice running get the same range, so that their draws can batch.
    pub fn add_uniforms<const N: usize>(&mut self, uniforms: [(&'static str, Vec4); N]) -> Range<usize> {
        if !self.uniforms.ends_with(&uniforms) {
            self.uniforms.extend(uniforms);
        }
        self.uniforms.len() - N..self.uniforms.len()
    }

    pub fn draw(&mut self, state: &DrawState, filter: Option<Filter>, polygons: impl IntoIterator<Item = Polygon>) {
        let start = self.polygons.len();
        self.polygons.extend(polygons);
        self.draw_range(state, filter, Stream::Polygons, start..self.polygons.len());
    }

    pub fn draw_wide(
        &mut self,
        state: &DrawState,
        filter: Option<Filter>,
        polygons: impl IntoIterator<Item = WidePolygon>,
    ) {
        let start = self.wide_polygons.len();
        self.wide_polygons.extend(polygons);
        self.draw_range(state, filter, Stream::WidePolygons, start..self.wide_polygons.len());
    }

    /// Draws geometry that is already in a stream. It lengthens the last draw if it can.
    pub fn draw_range(&mut self, state: &DrawState, filter: Option<Filter>, stream: Stream, range: Range<usize>) {
        if range.is_empty() {
            return;
        }
        if let Some(Command::Draw(last)) = self.commands.last_mut()
            && (last.stream, last.range.end) == (stream, range.start)
            && last.state == *state
            && filters_agree(last.filter, filter)
        {
            last.filter = last.filter.or(filter);
            last.range.end = range.end;
        } else {
            self.commands.push(Command::Draw(Draw { state: state.clone(), filter, stream, range }));
        }
    }
}

/// Whether one filter can serve both. `None` takes either.
pub(crate) fn filters_agree(a: Option<Filter>, b: Option<Filter>) -> bool {
    a.or(b) == b.or(a)
}
