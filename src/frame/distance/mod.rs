//! The distance from a pixel to the edge of a body, which both rings and strokes are drawn by.
//!
//! A [`Shape`] is traced once into a [`Contour`]. That is either baked into a [`Field`] or drawn as [`Segment`]s, and a
//! [`Ramp`] turns the distance into coverage.

mod contour;
mod field;
mod ramp;
mod segment;
mod shape;
mod trace;

pub(crate) use self::contour::Contour;
pub(crate) use self::field::Field;
pub(crate) use self::ramp::Ramp;
pub(crate) use self::segment::Segment;
pub(crate) use self::shape::{ArtShape, Contours, Shape, Tracing, least_alpha};
