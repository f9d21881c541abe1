//! Vertex buffers. Indices are 16 bits and a draw has no base vertex, so quads go in chunks of a buffer each.

use std::ops::Range;

use macroquad::miniquad::{self, BufferId, BufferSource, BufferType, BufferUsage};

use super::Gl;
use crate::frame::Plan;

const CHUNK: usize = 16_384;
const FEWEST_QUADS: usize = 256;

#[derive(Default)]
pub(super) struct Buffers {
    indices: Option<BufferId>,
    /// For plain quads and for stroked ones: each chunk's buffer, and the quads that it has room for.
    chunks: [Vec<(BufferId, usize)>; 2],
}

impl Buffers {
    pub fn update(&mut self, gl: Gl, plan: &Plan) {
        self.indices.get_or_insert_with(|| {
            let indices: Vec<u16> =
                (0..CHUNK as u16).flat_map(|quad| [0, 1, 2, 0, 2, 3].map(|corner| quad * 4 + corner)).collect();
            gl.new_buffer(BufferType::IndexBuffer, BufferUsage::Immutable, BufferSource::slice(&indices))
        });
        upload(gl, &mut self.chunks[0], &plan.quads);
        upload(gl, &mut self.chunks[1], &plan.stroked);
    }

    /// Returns the number of GL draws that it took.
    pub fn draw(&self, gl: Gl, stroked: bool, quads: Range<usize>, textures: &[miniquad::TextureId]) -> usize {
        let indices = self.indices.expect("buffers are updated before a plan is drawn");
        let chunks = quads.start / CHUNK..quads.end.div_ceil(CHUNK);
        for chunk in chunks.clone() {
            let (first, end) = (quads.start.max(chunk * CHUNK), quads.end.min((chunk + 1) * CHUNK));
            gl.apply_bindings_from_slice(&[self.chunks[usize::from(stroked)][chunk].0], indices, textures);
            gl.draw((first % CHUNK * 6) as i32, ((end - first) * 6) as i32, 1);
        }
        chunks.len()
    }

    pub fn count(&self) -> usize {
        1 + self.chunks.iter().map(Vec::len).sum::<usize>()
    }

    pub fn release(&mut self, gl: Gl) {
        let chunks = self.chunks.iter_mut().flat_map(|chunks| chunks.drain(..)).map(|(buffer, _)| buffer);
        chunks.chain(self.indices.take()).for_each(|buffer| gl.delete_buffer(buffer));
    }
}

fn upload<Q>(gl: Gl, buffers: &mut Vec<(BufferId, usize)>, quads: &[Q]) {
    for (index, chunk) in quads.chunks(CHUNK).enumerate() {
        if buffers.get(index).is_none_or(|(_, room)| *room < chunk.len()) {
            let room = chunk.len().next_power_of_two().max(FEWEST_QUADS);
            buffers.drain(index..).for_each(|(outgrown, _)| gl.delete_buffer(outgrown));
            buffers.push((
                gl.new_buffer(BufferType::VertexBuffer, BufferUsage::Stream, BufferSource::empty::<Q>(room)),
                room,
            ));
        }
        gl.buffer_update(buffers[index].0, BufferSource::slice(chunk));
    }
}
