//! Vertex buffers. Indices are 16 bits and a draw has no base vertex, so quads go to GL a chunk at a time.

use bytemuck::cast_slice;
use macroquad::miniquad::{self, BufferId, BufferSource, BufferType, BufferUsage};

use super::{Gl, driver};
use crate::frame::{CHUNK, Draw, Plan, Stream};

#[derive(Default)]
pub(super) struct Buffers {
    indices: Option<BufferId>,
    /// For each [`Stream`].
    vertices: [Option<BufferId>; 3],
    /// The chunk of the current plan that each holds.
    held: [Option<usize>; 3],
}

impl Buffers {
    pub fn start_plan(&mut self) {
        self.held = [None; 3];
    }

    /// Returns the number of GL draws that it took. Each chunk is uploaded while the GPU draws the one before it.
    pub fn draw(&mut self, gl: Gl, plan: &Plan, draw: &Draw, textures: &[miniquad::TextureId]) -> usize {
        let indices = *self.indices.get_or_insert_with(|| {
            let indices: Vec<u16> =
                (0..CHUNK as u16).flat_map(|quad| [0, 1, 2, 0, 2, 3].map(|corner| quad * 4 + corner)).collect();
            gl.new_buffer(BufferType::IndexBuffer, BufferUsage::Immutable, BufferSource::slice(&indices))
        });
        let (quads, stream) = (&draw.quads, draw.stream as usize);
        let vertices = *self.vertices[stream].get_or_insert_with(|| {
            gl.new_buffer(BufferType::VertexBuffer, BufferUsage::Stream, BufferSource::empty::<u8>(0))
        });
        let touched = quads.start / CHUNK..quads.end.div_ceil(CHUNK);
        for index in touched.clone() {
            if self.held[stream].replace(index) != Some(index) {
                let bytes = match draw.stream {
                    Stream::Listed => cast_slice(chunk(&plan.listed, index)),
                    Stream::Made => cast_slice(chunk(&plan.quads, index)),
                    Stream::Stroked => cast_slice(chunk(&plan.stroked, index)),
                };
                driver::refill(gl, vertices, bytes);
            }
            let (first, end) = (quads.start.max(index * CHUNK), quads.end.min((index + 1) * CHUNK));
            gl.apply_bindings_from_slice(&[vertices], indices, textures);
            gl.draw((first % CHUNK * 6) as i32, ((end - first) * 6) as i32, 1);
            if end < quads.end {
                driver::flush(gl);
            }
        }
        touched.len()
    }

    pub fn count(&self) -> usize {
        self.all().count()
    }

    fn all(&self) -> impl Iterator<Item = BufferId> {
        self.vertices.into_iter().chain([self.indices]).flatten()
    }

    pub fn release(&mut self, gl: Gl) {
        std::mem::take(self).all().for_each(|buffer| gl.delete_buffer(buffer));
    }
}

fn chunk<Q>(quads: &[Q], index: usize) -> &[Q] {
    &quads[index * CHUNK..quads.len().min((index + 1) * CHUNK)]
}
