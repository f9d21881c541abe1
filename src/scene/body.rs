//! Bodies as plain data: the shapes that collide, apart from the art.

use macroquad::math::{Affine2, Vec2};

use super::{Node, NodeId};

/// A solid shape on a node. It moves, turns and scales with the node, and is solid even while that is hidden.
#[derive(Clone, Debug, PartialEq)]
pub struct Body {
    /// Its outline.
    pub shape: BodyShape,
    /// From the node to the shape's centre.
    pub offset: Vec2,
    /// It stops nothing, and [`Scene::sense`](crate::Scene::sense) tells what enters and leaves it.
    pub sensor: bool,
    /// It stops only what comes down on it.
    pub one_way: bool,
    /// Paths do not go round it. [`Scene::move_and_slide`](crate::Scene::move_and_slide) sets this.
    pub moves: bool,
    /// Makes it walk, as in a platformer, on ground up to this many degrees steep: it does not slip there, keeps to the
    /// ground going downhill, and rides what it stands on.
    pub slope: Option<f32>,
    /// The height of the ledges that it walks up and down, if it has a `slope`.
    pub step: f32,
    /// It and the nodes with any of these tags pass through each other.
    pub ignores: Vec<String>,
    /// What it stood on after its last move, and that node's transform then, in the space of this one's parent.
    pub(crate) footing: Option<(NodeId, Affine2)>,
}

/// The outline of a [`Body`].
#[derive(Clone, Debug, PartialEq)]
pub enum BodyShape {
    /// A rectangle of this size.
    Rect(Vec2),
    /// A disc of this radius.
    Circle(f32),
    /// A rectangle of this size whose shorter sides are half circles.
    Capsule(Vec2),
    /// A polygon, which may be concave.
    Polygon(Vec<Vec2>),
    /// A wall with no thickness, through these points.
    Line(Vec<Vec2>),
}

impl Body {
    /// A plain solid body, centred on its node.
    pub fn new(shape: BodyShape) -> Self {
        Self {
            shape,
            offset: Vec2::ZERO,
            sensor: false,
            one_way: false,
            moves: false,
            slope: None,
            step: 0.0,
            ignores: Vec::new(),
            footing: None,
        }
    }

    /// A solid rectangle.
    pub fn rect(size: Vec2) -> Self {
        Self::new(BodyShape::Rect(size))
    }

    /// A solid disc.
    pub fn circle(radius: f32) -> Self {
        Self::new(BodyShape::Circle(radius))
    }
}

impl From<Body> for Node {
    fn from(body: Body) -> Self {
        Self { body: Some(body.into()), ..Self::default() }
    }
}
