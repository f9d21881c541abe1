//! Convex polygons with rounded edges, into which every shape is cut. A disc has one point, and a capsule two.

use macroquad::math::{Affine2, Vec2};
use parry2d::math::{Pose, Vector};
use parry2d::query::details::contact_support_map_support_map;
use parry2d::query::sweep_toi::{SimplexCache, ToiProxy, proxy_distance};
use parry2d::shape::{SupportMap, TriMesh};
use parry2d::transformation::hertel_mehlhorn;
use smallvec::{SmallVec, smallvec};

use crate::geometry::{Bounds, edges, stretch};
use crate::scene::BodyShape;

/// Cutting a polygon up takes cubic time. One with more points than this is hollow: only its edges are solid.
const MOST_POINTS_TO_FILL: usize = 256;

#[derive(Clone, Debug)]
pub(super) struct Convex {
    /// Clockwise.
    pub points: SmallVec<[Vec2; 4]>,
    pub radius: f32,
}

pub(super) type Parts = SmallVec<[Convex; 1]>;

/// The least move that takes one shape out of another.
#[derive(Clone, Copy, Debug)]
pub(super) struct Overlap {
    pub normal: Vec2,
    pub depth: f32,
}

pub(super) fn parts(shape: &BodyShape) -> Parts {
    match shape {
        BodyShape::Rect(size) => smallvec![Convex::rect(Bounds::anchored(size.abs(), Vec2::splat(0.5)))],
        BodyShape::Circle(radius) => smallvec![Convex::disc(Vec2::ZERO, radius.abs())],
        BodyShape::Capsule(size) => {
            let radius = size.abs().min_element() / 2.0;
            let end = size.abs() / 2.0 - radius;
            smallvec![Convex { points: smallvec![-end, end], radius }]
        }
        BodyShape::Polygon(points) => polygon(points),
        BodyShape::Line(points) => points.windows(2).map(Convex::sharp).collect(),
    }
}

pub(super) fn polygon(points: &[Vec2]) -> Parts {
    if !points.iter().all(|point| Bounds::HUGE.contains(*point)) {
        return Parts::new();
    }
    let mut points = points.to_vec();
    points.dedup();
    if points.len() > 1 && points.first() == points.last() {
        points.pop();
    }
    let twice_area: f32 = edges(&points).map(|(a, b)| (a - points[0]).perp_dot(b - points[0])).sum();
    if twice_area < 0.0 {
        points.reverse();
    }
    let hollow = || edges(&points).map(|(a, b)| Convex::sharp(&[a, b])).collect();
    if points.len() > MOST_POINTS_TO_FILL || !twice_area.is_normal() {
        return hollow();
    }
    if edges(&points).all(|(a, b)| points.iter().all(|point| (b - a).perp_dot(*point - a) >= 0.0)) {
        return smallvec![Convex::sharp(&points)];
    }
    // A polygon that crosses itself has no triangles.
    let Some(mesh) = TriMesh::from_polygon(points.iter().copied().map(to_parry).collect()) else { return hollow() };
    let part = |points: Vec<Vector>| Convex { points: points.into_iter().map(from_parry).collect(), radius: 0.0 };
    hertel_mehlhorn(mesh.vertices(), mesh.indices()).into_iter().map(part).collect()
}

#[inline]
pub(super) fn bounds(parts: &[Convex]) -> Bounds {
    parts.iter().map(Convex::bounds).reduce(Bounds::union).unwrap_or(Bounds::EMPTY)
}

pub(super) fn transformed(parts: &[Convex], transform: &Affine2) -> Parts {
    map(parts, |part| part.transformed(transform))
}

/// Most shapes have one part, and for them `collect` would take longer than all else.
#[inline]
pub(super) fn map(parts: &[Convex], change: impl Fn(&Convex) -> Convex) -> Parts {
    match parts {
        [only] => Parts::from_buf([change(only)]),
        _ => parts.iter().map(change).collect(),
    }
}

impl Convex {
    #[inline]
    pub fn disc(centre: Vec2, radius: f32) -> Self {
        Self { points: SmallVec::from_buf_and_len([centre; 4], 1), radius }
    }

    pub fn rect(bounds: Bounds) -> Self {
        Self::sharp(&bounds.corners())
    }

    fn sharp(points: &[Vec2]) -> Self {
        Self { points: points.into(), radius: 0.0 }
    }

    #[inline]
    pub fn bounds(&self) -> Bounds {
        self.points.iter().fold(Bounds::EMPTY, |all, &point| all.including(point)).grown(self.radius)
    }

    /// The same shape with each point put elsewhere.
    #[inline]
    pub fn map(&self, place: impl Fn(Vec2) -> Vec2) -> Self {
        let points = match *self.points {
            [a] => SmallVec::from_buf_and_len([place(a); 4], 1),
            [a, b, c, d] => SmallVec::from_buf([place(a), place(b), place(c), place(d)]),
            _ => self.points.iter().copied().map(place).collect(),
        };
        Self { points, radius: self.radius }
    }

    /// A rounded edge stays round, and takes the larger of two scales.
    #[inline(always)]
    pub fn transformed(&self, transform: &Affine2) -> Self {
        let mut moved = self.map(|point| transform.transform_point2(point));
        if transform.matrix2.determinant() < 0.0 {
            moved.points.reverse();
        }
        if self.radius > 0.0 {
            moved.radius *= stretch(transform).max_element();
        }
        moved
    }

    /// How to take this shape out of `other`, if they overlap by more than `tolerance`.
    pub fn overlap(&self, other: &Self, tolerance: f32) -> Option<Overlap> {
        if !self.bounds().grown(-tolerance).overlaps(other.bounds()) {
            return None;
        }
        // Measured from nearby, since far from the origin there are few digits left.
        let core = |shape: &Self| Core(shape.points.iter().map(|&point| to_parry(point - self.points[0])).collect());
        let (own, theirs) = (core(self), core(other));
        let proxies = [&theirs, &own].map(|core| ToiProxy::from_points(&core.0, 0.0));
        let apart = proxy_distance(&Pose::IDENTITY, &proxies[0], &proxies[1], false, &mut SimplexCache::default());
        let (normal, distance) = if apart.distance > 1e-4 {
            (apart.normal, apart.distance)
        } else {
            // Two cores with no area, such as the centres of discs in one place, have no direction between them.
            let contact = contact_support_map_support_map(&Pose::IDENTITY, &theirs, &own, 1.0);
            let contact = contact.filter(|contact| contact.normal1.is_normalized());
            contact.map_or((Vector::NEG_Y, 0.0), |contact| (contact.normal1, contact.dist))
        };
        let depth = self.radius + other.radius - distance;
        (depth > tolerance).then(|| Overlap { normal: from_parry(normal), depth })
    }
}

/// A shape without its rounding, as parry takes it.
struct Core(SmallVec<[Vector; 4]>);

impl SupportMap for Core {
    fn local_support_point(&self, direction: Vector) -> Vector {
        let farthest = self.0.iter().max_by(|a, b| a.dot(direction).total_cmp(&b.dot(direction)));
        farthest.copied().unwrap_or_default()
    }
}

fn to_parry(vector: Vec2) -> Vector {
    Vector::new(vector.x, vector.y)
}

fn from_parry(vector: Vector) -> Vec2 {
    Vec2::new(vector.x, vector.y)
}
