//! Vertex buffers. Indices are 16 bits and a draw has no base vertex, so quads go in chunks of a buffer each.

use macroquad::math::Mat4;
use macroquad::miniquad::{self, BufferId, BufferSource, BufferType, BufferUsage};

use super::{Gl, driver};
use crate::frame::{CHUNK, Draw, Plan, Stream};

const FEWEST_QUADS: usize = 256;

#[derive(Default)]
struct Chunk {
    /// With the quads that it has room for.
    buffer: Option<(BufferId, usize)>,
    is_uploaded: bool,
}

#[derive(Default)]
pub(super) struct Buffers {
    indices: Option<BufferId>,
    /// The one quad that a swarm's members all start from.
    corners: Option<BufferId>,
    /// For each [`Stream`]. A draw has no base instance either, so each swarm is a chunk.
    chunks: [Vec<Chunk>; 4],
    /// How many swarms this frame has drawn.
    swarms: usize,
}

impl Buffers {
    pub fn end_plan(&mut self, plan: &Plan) {
        if plan.is_last {
            self.swarms = 0;
        }
        self.chunks.iter_mut().flatten().for_each(|chunk| chunk.is_uploaded = false);
    }

    /// Returns the number of GL draws that it took. Each chunk is uploaded while the GPU draws the one before it.
    pub fn draw(&mut self, gl: Gl, plan: &Plan, draw: &Draw, textures: &[miniquad::TextureId]) -> usize {
        let indices = *self.indices.get_or_insert_with(|| {
            let indices: Vec<u16> =
                (0..CHUNK as u16).flat_map(|quad| [0, 1, 2, 0, 2, 3].map(|corner| quad * 4 + corner)).collect();
            gl.new_buffer(BufferType::IndexBuffer, BufferUsage::Immutable, BufferSource::slice(&indices))
        });
        if draw.stream == Stream::Swarm {
            self.draw_swarm(gl, &plan.members[draw.quads.clone()], indices, textures);
            return 1;
        }
        let (quads, chunks) = (&draw.quads, &mut self.chunks[draw.stream as usize]);
        let touched = quads.start / CHUNK..quads.end.div_ceil(CHUNK);
        chunks.resize_with(chunks.len().max(touched.end), Chunk::default);
        for index in touched.clone() {
            let buffer = match draw.stream {
                Stream::Listed => chunks[index].upload(gl, part(&plan.listed, index)),
                Stream::Stroked => chunks[index].upload(gl, part(&plan.stroked, index)),
                _ => chunks[index].upload(gl, part(&plan.quads, index)),
            };
            let (first, end) = (quads.start.max(index * CHUNK), quads.end.min((index + 1) * CHUNK));
            gl.apply_bindings_from_slice(&[buffer], indices, textures);
            gl.draw((first % CHUNK * 6) as i32, ((end - first) * 6) as i32, 1);
            if end < quads.end {
                driver::flush(gl);
            }
        }
        touched.len()
    }

    fn draw_swarm<M>(&mut self, gl: Gl, members: &[M], indices: BufferId, textures: &[miniquad::TextureId]) {
        let corners = *self.corners.get_or_insert_with(|| {
            let one_hot = Mat4::IDENTITY.to_cols_array();
            gl.new_buffer(BufferType::VertexBuffer, BufferUsage::Immutable, BufferSource::slice(&one_hot))
        });
        let chunks = &mut self.chunks[Stream::Swarm as usize];
        chunks.resize_with(chunks.len().max(self.swarms + 1), Chunk::default);
        let buffer = chunks[self.swarms].upload(gl, members);
        self.swarms += 1;
        gl.apply_bindings_from_slice(&[corners, buffer], indices, textures);
        gl.draw(0, 6, members.len() as i32);
    }

    pub fn count(&self) -> usize {
        self.all().count()
    }

    fn all(&self) -> impl Iterator<Item = BufferId> {
        self.chunks.iter().flatten().filter_map(|chunk| Some(chunk.buffer?.0)).chain(self.indices).chain(self.corners)
    }

    pub fn release(&mut self, gl: Gl) {
        std::mem::take(self).all().for_each(|buffer| gl.delete_buffer(buffer));
    }
}

fn part<Q>(quads: &[Q], chunk: usize) -> &[Q] {
    &quads[chunk * CHUNK..quads.len().min((chunk + 1) * CHUNK)]
}

impl Chunk {
    /// Takes `quads`, unless it has them already.
    fn upload<Q>(&mut self, gl: Gl, quads: &[Q]) -> BufferId {
        self.buffer.take_if(|(_, room)| *room < quads.len()).inspect(|(outgrown, _)| gl.delete_buffer(*outgrown));
        let (buffer, _) = *self.buffer.get_or_insert_with(|| {
            let room = quads.len().next_power_of_two().max(FEWEST_QUADS);
            (gl.new_buffer(BufferType::VertexBuffer, BufferUsage::Stream, BufferSource::empty::<Q>(room)), room)
        });
        if !std::mem::replace(&mut self.is_uploaded, true) {
            gl.buffer_update(buffer, BufferSource::slice(quads));
        }
        buffer
    }
}
