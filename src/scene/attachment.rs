//! Sets a node's drawables by value, however the node stores them.

use super::{Body, Node, NodeOutline, Particles, Shape, Sprite, Text, TileLayer, Trail};

/// A drawable, an outline or a body: what [`Node::set`] takes.
pub trait Attachment {
    /// Puts it in the node's field of its kind.
    fn attach_to(self, node: &mut Node);
}

macro_rules! attachments {
    ($($field:ident: $kind:ty),+ $(,)?) => {$(
        impl Attachment for $kind {
            fn attach_to(self, node: &mut Node) {
                node.$field = Some(self.into());
            }
        }
    )+};
}

attachments! {
    sprite: Sprite,
    shape: Shape,
    text: Text,
    particles: Particles,
    trail: Trail,
    tiles: TileLayer,
    outline: NodeOutline,
    body: Body,
}

impl Node {
    /// Gives it a drawable, an outline or a body, in place of any of that kind. To take one away, set its field to `None`.
    ///
    /// ```
    /// # use limn2d::{macroquad::prelude::*, Node, NodeOutline, Shape, Text};
    /// let mut button = Node::new(Shape::circle(20.0, BLUE)).with(Text::new("Go", 16.0, WHITE));
    /// button.set(Shape::rect(vec2(60.0, 30.0), RED));
    /// button.set(NodeOutline::default());
    /// ```
    pub fn set(&mut self, attachment: impl Attachment) {
        attachment.attach_to(self);
    }

    /// The same node after [`Self::set`].
    pub fn with(mut self, attachment: impl Attachment) -> Self {
        self.set(attachment);
        self
    }
}
