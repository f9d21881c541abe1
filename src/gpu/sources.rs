//! Puts the built-in shaders together from the files in `shaders/`.

use crate::frame::{
    BuiltIn, CompositeOutput, DistanceFrom, MAP_PAGE_HEIGHT, MAP_RADII, ROWS_PER_LIGHT, RingOutput, Stream, TABLE_ROWS,
};
use crate::scene::Corners;

macro_rules! shader {
    ($name:literal) => {
        include_str!(concat!("../../shaders/", $name))
    };
}

/// A whole shader from its parts, with each switch defined as 0 or 1.
fn assemble(switches: &[(&str, bool)], parts: &[&str]) -> String {
    let defines: String = switches.iter().map(|(name, on)| format!("#define {name} {}\n", u8::from(*on))).collect();
    format!("#version 100\nprecision highp float;\n{defines}{}", parts.concat())
}

pub(super) fn fragment(built_in: BuiltIn) -> String {
    let sprite =
        |tinted, silhouette| assemble(&[("TINTED", tinted), ("SILHOUETTE", silhouette)], &[shader!("sprite.frag")]);
    match built_in {
        BuiltIn::Flat => assemble(&[], &[shader!("flat.frag")]),
        BuiltIn::Sprite { tinted } => sprite(tinted, false),
        BuiltIn::Sharp => assemble(&[], &[shader!("sharp.frag")]),
        BuiltIn::Shade => assemble(&[], &[shader!("shade.frag")]),
        BuiltIn::Silhouette => sprite(false, true),
        BuiltIn::Stroke { with_art, tinted, outer } => {
            let switches = [("WITH_ART", with_art), ("TINTED", tinted), ("OUTER", outer)];
            assemble(&switches, &[shader!("distance.glsl"), shader!("stroke.frag")])
        }
        BuiltIn::Blur { pairs } => assemble(&[], &[&format!("#define PAIRS {pairs}\n"), shader!("blur.frag")]),
        BuiltIn::Grade => assemble(&[], &[shader!("grade.frag")]),
        BuiltIn::Rank => assemble(&[], &[shader!("outline/rank.frag")]),
        BuiltIn::Body { covered, masked } => assemble(
            &[("COVERED", covered), ("MASKED", masked)],
            &[shader!("outline/cover.glsl"), shader!("outline/body.frag")],
        ),
        BuiltIn::Columns => assemble(&[], &[shader!("outline/columns.frag")]),
        BuiltIn::Ring(ring) => {
            let corners = match ring.distance {
                DistanceFrom::Field => Corners::Round,
                DistanceFrom::Segment(corners) | DistanceFrom::Search(corners) => corners,
            };
            let switches = [
                ("FIELD", ring.distance == DistanceFrom::Field),
                ("SEGMENT", ring.distance == DistanceFrom::Segment(corners)),
                ("ROUND", corners == Corners::Round),
                ("SQUARE", corners == Corners::Square),
                ("DEPTH", ring.output == RingOutput::Depth),
                ("COLOR", ring.output == RingOutput::CoverageAndColor),
                ("GAP", ring.output == RingOutput::Gap),
                ("GLOW", ring.glow),
                ("COVERED", ring.covered),
            ];
            assemble(
                &switches,
                &[shader!("distance.glsl"), shader!("outline/cover.glsl"), shader!("outline/ring.frag")],
            )
        }
        BuiltIn::Light { taps, round, cone, image, normals } => assemble(
            &[("ROUND", round), ("CONE", cone), ("IMAGE", image), ("NORMALS", normals)],
            &[
                &format!(
                    "#define TAPS {taps}\n#define PAGE_HEIGHT {MAP_PAGE_HEIGHT}.0\n#define MAP_RADII {MAP_RADII:?}\n"
                ),
                shader!("lighting/light.glsl"),
                shader!("lighting/light.frag"),
            ],
        ),
        BuiltIn::Normals => assemble(&[], &[shader!("lighting/normals.frag")]),
        BuiltIn::Lit { sun, bands, unlit, upright } => assemble(
            &[("SUN", sun), ("BANDS", bands), ("UNLIT", unlit), ("UPRIGHT", upright)],
            &[shader!("lighting/composite.frag")],
        ),
        BuiltIn::Composite { output, many_colors, glow, bodies } => {
            let switches = [
                ("ART", output != CompositeOutput::Ring),
                ("REMOVE_BACKGROUND", output == CompositeOutput::RemoveBackground),
                ("ADD_RING", output == CompositeOutput::AddRing),
                ("MANY_COLORS", many_colors),
                ("GLOW", glow),
                ("BODIES", bodies),
            ];
            assemble(&switches, &[shader!("outline/composite.frag")])
        }
    }
}

pub(super) fn vertex(stream: Stream, is_light: bool) -> String {
    let switches =
        [("INSTANCED", stream == Stream::Instances), ("WIDE", stream == Stream::WidePolygons), ("LIGHT", is_light)];
    let rows = format!("#define TABLE_ROWS {TABLE_ROWS}\n#define ROWS_PER_LIGHT {ROWS_PER_LIGHT}\n");
    let light = [&rows, shader!("lighting/light.glsl"), shader!("lighting/light.vert")].concat();
    assemble(&switches, &[if is_light { &light } else { "" }, shader!("quad.vert")])
}
