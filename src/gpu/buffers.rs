//! Vertex buffers. Indices are 16 bits, and a draw has no base vertex or instance, so geometry goes in chunks of a
//! buffer each.

use macroquad::miniquad::{self, BufferId, BufferSource, BufferType, BufferUsage};

use super::{Gl, driver};
use crate::frame::{Draw, Plan, Stream};

/// The quads in one buffer. A megabyte stays in cache on its way to the driver.
const CHUNK: usize = 12_288;
const FEWEST_QUADS: usize = 256;
/// A buffer that has gone unused for this many frames is deleted.
const FRAMES_KEPT: u64 = 240;

struct Chunk {
    buffer: BufferId,
    /// The quads that it has room for.
    capacity: usize,
    /// The frame in which it was last filled.
    filled: u64,
}

#[derive(Default)]
pub(super) struct Buffers {
    /// The indices of a chunk, and the four corners that every instance shares.
    constant: Option<[BufferId; 2]>,
    /// For each [`Stream`].
    chunks: [Vec<Option<Chunk>>; 3],
    /// How many chunks of instances this frame has drawn.
    instance_chunks: usize,
    frame: u64,
}

impl Buffers {
    pub fn start_frame(&mut self, gl: Gl) {
        self.frame += 1;
        self.instance_chunks = 0;
        let idle = self
            .chunks
            .iter_mut()
            .flatten()
            .filter_map(|chunk| chunk.take_if(|chunk| self.frame - chunk.filled > FRAMES_KEPT));
        idle.for_each(|chunk| gl.delete_buffer(chunk.buffer));
    }

    /// Returns the number of GL draws that it took. Each chunk is uploaded while the GPU draws the one before it.
    pub fn draw(&mut self, gl: Gl, plan: &Plan, draw: &Draw, textures: &[miniquad::TextureId]) -> usize {
        let [indices, corners] = *self.constant.get_or_insert_with(|| constant_buffers(gl));
        let range = draw.range.clone();
        if draw.stream == Stream::Instances {
            for instances in plan.instances[range.clone()].chunks(CHUNK) {
                let buffer = self.filled_chunk(gl, draw.stream, self.instance_chunks, instances);
                self.instance_chunks += 1;
                gl.apply_bindings_from_slice(&[corners, buffer], indices, textures);
                gl.draw(0, 6, instances.len() as i32);
                driver::flush(gl);
            }
            return range.len().div_ceil(CHUNK);
        }
        let touched = range.start / CHUNK..range.end.div_ceil(CHUNK);
        for index in touched.clone() {
            let buffer = match draw.stream {
                Stream::WidePolygons => {
                    self.filled_chunk(gl, draw.stream, index, nth_chunk(&plan.wide_polygons, index))
                }
                _ => self.filled_chunk(gl, draw.stream, index, nth_chunk(&plan.polygons, index)),
            };
            let (first, end) = (range.start.max(index * CHUNK), range.end.min((index + 1) * CHUNK));
            gl.apply_bindings_from_slice(&[buffer], indices, textures);
            gl.draw((first % CHUNK * 6) as i32, ((end - first) * 6) as i32, 1);
            if end < range.end {
                driver::flush(gl);
            }
        }
        touched.len()
    }

    /// The buffer for one chunk of a stream. It takes `quads`, unless it has already in this frame.
    fn filled_chunk<Q>(&mut self, gl: Gl, stream: Stream, index: usize, quads: &[Q]) -> BufferId {
        let chunks = &mut self.chunks[stream as usize];
        chunks.resize_with(chunks.len().max(index + 1), || None);
        if let Some(outgrown) = chunks[index].take_if(|chunk| chunk.capacity < quads.len()) {
            gl.delete_buffer(outgrown.buffer);
        }
        let chunk = chunks[index].get_or_insert_with(|| {
            let capacity = quads.len().next_power_of_two().clamp(FEWEST_QUADS, CHUNK);
            let buffer =
                gl.new_buffer(BufferType::VertexBuffer, BufferUsage::Stream, BufferSource::empty::<Q>(capacity));
            Chunk { buffer, capacity, filled: 0 }
        });
        if std::mem::replace(&mut chunk.filled, self.frame) != self.frame {
            gl.buffer_update(chunk.buffer, BufferSource::slice(quads));
        }
        chunk.buffer
    }

    pub fn count(&self) -> usize {
        self.all().count()
    }

    fn all(&self) -> impl Iterator<Item = BufferId> {
        self.chunks.iter().flatten().flatten().map(|chunk| chunk.buffer).chain(self.constant.into_iter().flatten())
    }

    pub fn release(&mut self, gl: Gl) {
        std::mem::take(self).all().for_each(|buffer| gl.delete_buffer(buffer));
    }
}

fn constant_buffers(gl: Gl) -> [BufferId; 2] {
    let indices: Vec<u16> =
        (0..CHUNK as u16).flat_map(|quad| [0, 1, 2, 0, 2, 3].map(|corner| quad * 4 + corner)).collect();
    let corners: [[f32; 2]; 4] = [[0.0, 0.0], [1.0, 0.0], [1.0, 1.0], [0.0, 1.0]];
    [
        gl.new_buffer(BufferType::IndexBuffer, BufferUsage::Immutable, BufferSource::slice(&indices)),
        gl.new_buffer(BufferType::VertexBuffer, BufferUsage::Immutable, BufferSource::slice(&corners)),
    ]
}

fn nth_chunk<Q>(quads: &[Q], index: usize) -> &[Q] {
    &quads[index * CHUNK..quads.len().min((index + 1) * CHUNK)]
}
