//! Puts the built-in shaders together from the files in `shaders/`.

use crate::frame::{BuiltIn, Needs};
use crate::scene::Corners;

macro_rules! shader {
    ($name:literal) => {
        include_str!(concat!("../../shaders/", $name))
    };
}

/// A whole shader from its parts, with each switch defined as 0 or 1.
fn with_switches(switches: &[(&str, bool)], parts: &[&str]) -> String {
    let defines: String = switches.iter().map(|(name, on)| format!("#define {name} {}\n", u8::from(*on))).collect();
    format!("#version 100\n{defines}{}", parts.concat())
}

pub(super) fn fragment(built_in: BuiltIn) -> String {
    let outline = |needs: Needs, pass: &str| {
        let switches = [
            ("ROUND", needs.corners == Corners::Round),
            ("SQUARE", needs.corners == Corners::Square),
            ("MANY_STYLES", needs.many_styles),
            ("MANY_DETAILS", needs.many_details),
            ("MIXED_WIDTHS", needs.mixed_widths),
            ("FIELDS", needs.fields),
            ("LATTICE", needs.lattice),
            ("GLOW", needs.glow),
            ("COVER", needs.cover),
            ("BODIES", needs.bodies),
        ];
        with_switches(&switches, &[shader!("outline/common.glsl"), pass])
    };
    match built_in {
        BuiltIn::Flat => shader!("flat.frag").to_owned(),
        BuiltIn::Copy | BuiltIn::Swarm { tinted: false } => shader!("copy.frag").to_owned(),
        BuiltIn::Sprite | BuiltIn::Swarm { tinted: true } => shader!("sprite.frag").to_owned(),
        BuiltIn::Stroke { smooth } => with_switches(&[("SMOOTH", smooth)], &[shader!("stroke.frag")]),
        BuiltIn::PlainMask | BuiltIn::Mask => {
            with_switches(&[("PLAIN", built_in == BuiltIn::PlainMask)], &[shader!("outline/mask.frag")])
        }
        BuiltIn::Field(needs) => outline(needs, shader!("outline/field.frag")),
        BuiltIn::Columns(needs) => outline(needs, shader!("outline/columns.frag")),
        BuiltIn::Lattice(needs) => outline(needs, shader!("outline/lattice.frag")),
        BuiltIn::Ring(needs) => outline(needs, shader!("outline/ring.frag")),
    }
}

pub(super) fn vertex(stroked: bool, swarm: bool) -> String {
    with_switches(&[("STROKED", stroked), ("SWARM", swarm)], &[shader!("quad.vert")])
}
