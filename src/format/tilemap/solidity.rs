//! Gives a map's shapes the bodies that their properties ask for.

use crate::assets::{Content, Properties, flag};
use crate::scene::{Body, BodyShape};

/// The properties of these names, on an object or on a layer above it.
#[derive(Clone, Copy, Default)]
pub(super) struct Solidity {
    solid: Option<bool>,
    sensor: Option<bool>,
    one_way: Option<bool>,
}

impl Solidity {
    pub fn of(properties: &Properties, above: Self) -> Self {
        Self {
            solid: flag(properties, "solid").or(above.solid),
            sensor: flag(properties, "sensor").or(above.sensor),
            one_way: flag(properties, "one_way").or(above.one_way),
        }
    }

    pub fn body(self, content: &Content) -> Option<Body> {
        let Content::Zone { points, closed } = content else { return None };
        let [solid, sensor, one_way] = [self.solid, self.sensor, self.one_way].map(|flag| flag == Some(true));
        if !(solid || sensor || one_way) || points.len() < 2 {
            return None;
        }
        let shape = if *closed { BodyShape::Polygon(points.clone()) } else { BodyShape::Line(points.clone()) };
        Some(Body { sensor, one_way, ..Body::new(shape) })
    }
}
