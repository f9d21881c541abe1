//! A frame as plain data: textures to have, pixels to upload, and commands to run in order.

use std::ops::Range;
use std::sync::Arc;

use macroquad::color::Color;
use macroquad::math::{IVec2, Vec4};
use rustc_hash::FxHashMap;

use super::quad::{Quad, StrokedQuad};
use super::swarm::Member;
use crate::assets::Pixels;
use crate::geometry::Area;
use crate::limits;
use crate::scene::{Corners, Filter, Material};

/// The quads in one vertex buffer. Indices are 16 bits, and a megabyte stays in cache on its way to the driver.
pub(crate) const CHUNK: usize = 12_288;

/// Textures hold premultiplied alpha, top row first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) enum TextureId {
    /// One transparent texel.
    #[default]
    Blank,
    /// The output, when that is not a window.
    Output,
    /// A page of the atlas.
    Page(u32),
    /// The `target` of the camera with this index.
    Target(u32),
    /// A camera's picture on its way into a shader effect. Two take turns.
    Canvas(u32, bool),
    /// An `Integer` scene's picture before it is enlarged.
    Design,
    // The rest are described in `shaders/outline/common.glsl`.
    Mask,
    Columns,
    Rivals,
    Lattice,
    Styles,
    Cover,
    Bodies,
}

/// What a pass draws on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Surface {
    Output,
    Texture(TextureId),
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Program {
    BuiltIn(BuiltIn),
    Material(Material),
}

/// One of the shaders in `shaders/`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum BuiltIn {
    Flat,
    /// Art as it is. A GPU spends a third of a sprite's time on its tint.
    Copy,
    Sprite,
    /// Either of those two, for a [`Stream::Swarm`].
    Swarm {
        tinted: bool,
    },
    /// With whether any field is sampled between its texels.
    Stroke {
        smooth: bool,
    },
    /// The mask where there is one style, and so no id to hand to each pixel.
    PlainMask,
    Mask,
    Field(Needs),
    Columns(Needs),
    Lattice(Needs),
    Ring(Needs),
}

/// The optional parts of the outline shaders. A software renderer pays for a branch even where it is not taken.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Needs {
    pub corners: Corners,
    pub many_styles: bool,
    /// Whether the styles differ in more than colour.
    pub many_details: bool,
    /// Whether rings of different widths may meet.
    pub mixed_widths: bool,
    /// Whether the mask is dilated as it is drawn, with no search.
    pub fields: bool,
    /// Whether rows are searched only from the points of a lattice.
    pub lattice: bool,
    pub glow: bool,
    /// Whether other nodes, and other groups' bodies, may lie in front of a ring.
    pub cover: bool,
    pub bodies: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Blending {
    Replace,
    Over,
    Add,
    Multiply,
    /// The larger value of each channel.
    Max,
}

/// `Texture` first, then the shader's other samplers in the order that it declares them.
pub(crate) type Samplers = [TextureId; 1 + limits::MATERIAL_TEXTURES];

/// All that the quads of one draw share.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Pen {
    pub program: Program,
    pub blending: Blending,
    pub clip: Area,
    pub samplers: Samplers,
    /// Into [`Plan::uniforms`].
    pub uniforms: Range<usize>,
}

impl Pen {
    pub fn new(program: BuiltIn, blending: Blending, clip: Area, texture: TextureId) -> Self {
        let mut samplers = Samplers::default();
        samplers[0] = texture;
        Self { program: Program::BuiltIn(program), blending, clip, samplers, uniforms: 0..0 }
    }
}

#[derive(Debug)]
pub(crate) struct Draw {
    pub pen: Pen,
    /// `None` if every sample falls on a texel's centre, so that either will do.
    pub filter: Option<Filter>,
    pub stream: Stream,
    pub quads: Range<usize>,
}

/// One of a plan's lists of quads.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Stream {
    Listed,
    Made,
    Stroked,
    /// Copies of the model quads that are in the draw's uniforms.
    Swarm,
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
    /// The quads of the cameras' draw lists, for draws that use them just as they are.
    pub listed: Vec<Quad>,
    pub members: Vec<Member>,
    /// Those made for one draw.
    pub quads: Vec<Quad>,
    pub stroked: Vec<StrokedQuad>,
    pub uniforms: Vec<(&'static str, Vec4)>,
    pub commands: Vec<Command>,
    /// The order in which to run stretches of `commands`: targets come before their users.
    pub schedule: Vec<Range<usize>>,
    /// The scene's time, for materials.
    pub time: f32,
    /// Whether this ends its frame. Until then, more textures may be wanted than it lists.
    pub is_last: bool,
}

impl Plan {
    /// Empties the lists, and keeps their memory.
    pub fn reset(&mut self) {
        self.textures.clear();
        self.textures.insert(TextureId::Blank, IVec2::ONE);
        self.is_last = false;
        self.forget_commands();
    }

    pub fn forget_commands(&mut self) {
        self.uploads.clear();
        self.quads.clear();
        self.stroked.clear();
        self.uniforms.clear();
        self.commands.clear();
        self.schedule.clear();
    }

    pub fn begin(&mut self, surface: Surface) {
        self.commands.push(Command::Begin(surface));
    }

    /// Begins on a texture, wiped to transparent.
    pub fn begin_blank(&mut self, texture: TextureId) {
        self.begin(Surface::Texture(texture));
        self.clear(Area::EVERYWHERE, Color::default());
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
        let start = self.uniforms.len() - N;
        start..self.uniforms.len()
    }

    pub fn draw_swarm(&mut self, pen: Pen, filter: Option<Filter>, members: Range<usize>, models: &[Vec4]) {
        let start = self.uniforms.len();
        self.uniforms.extend(models.iter().map(|&vector| ("Models", vector)));
        self.batch(&Pen { uniforms: start..self.uniforms.len(), ..pen }, filter, Stream::Swarm, members);
    }

    pub fn draw(&mut self, pen: &Pen, filter: Option<Filter>, quads: impl IntoIterator<Item = Quad>) {
        self.draw_with(pen, filter, |drawn| drawn.extend(quads));
    }

    /// Draws the quads that `add` pushes.
    pub fn draw_with(&mut self, pen: &Pen, filter: Option<Filter>, add: impl FnOnce(&mut Vec<Quad>)) {
        let start = self.quads.len();
        add(&mut self.quads);
        self.batch(pen, filter, Stream::Made, start..self.quads.len());
    }

    pub fn draw_stroked(&mut self, pen: &Pen, filter: Option<Filter>, quads: impl IntoIterator<Item = StrokedQuad>) {
        let start = self.stroked.len();
        self.stroked.extend(quads);
        self.batch(pen, filter, Stream::Stroked, start..self.stroked.len());
    }

    /// Lengthens the last draw if it can, and otherwise starts another.
    pub fn batch(&mut self, pen: &Pen, filter: Option<Filter>, stream: Stream, quads: Range<usize>) {
        let continues = |last: &Draw| (last.stream, last.quads.end) == (stream, quads.start) && last.pen == *pen;
        match self.commands.last_mut() {
            _ if quads.is_empty() => {}
            Some(Command::Draw(last)) if continues(last) && last.filter.or(filter) == filter.or(last.filter) => {
                last.filter = last.filter.or(filter);
                last.quads.end = quads.end;
            }
            _ => self.commands.push(Command::Draw(Draw { pen: pen.clone(), filter, stream, quads })),
        }
    }
}
