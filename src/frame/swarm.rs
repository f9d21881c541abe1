//! The tail of a long run of like sprites, as a few model quads and the place of each copy. A GPU draws it by
//! instancing, from a seventh of the bytes.

use std::ops::Range;

use bytemuck::{Pod, Zeroable};
use macroquad::math::{Vec2, Vec4};

use super::quad::{Quad, Vertex};

/// A swarm takes a draw of its own, which only a run with this many quads already is likely to repay.
pub(crate) const LEADERS: usize = 256;
/// As in `shaders/quad.vert`. WebGL 1 promises 128 vectors in all.
pub(crate) const MODEL_VECTORS: usize = 24 * 5;

#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Member {
    origin: [f32; 2],
    seat: Seat,
}

/// The first of a model's vectors in its swarm.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(transparent)]
pub(crate) struct Seat(f32);

#[derive(Default)]
pub(crate) struct Swarms {
    /// Those of every list so far in this frame.
    pub members: Vec<Member>,
    vectors: Vec<Vec4>,
    /// Where each swarm starts in those two.
    starts: Vec<(usize, usize)>,
}

impl Swarms {
    pub fn start_list(&mut self) {
        self.vectors.clear();
        self.starts.clear();
    }

    /// Gives the new swarm's index.
    pub fn begin(&mut self) -> u32 {
        self.starts.push((self.members.len(), self.vectors.len()));
        self.starts.len() as u32 - 1
    }

    /// Adds a model to the last swarm, if that has room.
    pub fn seat(&mut self, model: &Quad) -> Option<Seat> {
        let seat = Some(self.vectors.len() - self.starts.last()?.1).filter(|&seat| seat < MODEL_VECTORS)?;
        let of_corners = |part: fn(Vertex) -> f32| Vec4::from(model.0.map(part));
        self.vectors.extend([
            of_corners(|corner| corner.position[0]),
            of_corners(|corner| corner.position[1]),
            of_corners(|corner| corner.uv[0]),
            of_corners(|corner| corner.uv[1]),
            model.0[0].color.map(f32::from).into(),
        ]);
        Some(Seat(seat as f32))
    }

    /// Adds a copy to the last swarm.
    #[inline]
    pub fn add(&mut self, seat: Seat, origin: Vec2) {
        self.members.push(Member { origin: origin.to_array(), seat });
    }

    /// The parts double in size up to a limit, so that a GPU starts early and yet has few draws.
    #[inline]
    pub fn have_filled_a_part(&self) -> bool {
        const SMALLEST: usize = 1 << 13;
        const LARGEST: usize = 1 << 16;
        let count = self.members.len();
        count.is_multiple_of(SMALLEST) && (count.is_power_of_two() || count.is_multiple_of(LARGEST))
    }

    /// A swarm's members, and its models' vectors.
    pub fn get(&self, index: u32) -> (Range<usize>, &[Vec4]) {
        let (start, ends) = (self.starts[index as usize], (self.members.len(), self.vectors.len()));
        let end = self.starts.get(index as usize + 1).unwrap_or(&ends);
        (start.0..end.0, &self.vectors[start.1..end.1])
    }
}
