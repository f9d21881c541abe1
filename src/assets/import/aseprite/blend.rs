//! Aseprite's blend modes, on straight alpha. The colour rules are those of W3C's Compositing and Blending.

use aseprite_loader::binary::blend_mode::BlendMode;
use macroquad::math::{Vec3, vec3};

/// The product of two fractions of 255, rounded.
pub fn multiply(a: u8, b: u8) -> u8 {
    ((u32::from(a) * u32::from(b) + 127) / 255) as u8
}

/// `top` at `opacity` over `below`.
#[inline]
pub fn blend(mode: BlendMode, below: [u8; 4], top: [u8; 4], opacity: u8) -> [u8; 4] {
    let [red, green, blue, alpha] = top;
    let alpha = multiply(alpha, opacity);
    if alpha == 0 {
        return below;
    }
    if matches!(mode, BlendMode::Normal) {
        return cover(below, [red, green, blue, alpha]);
    }
    let color = |texel: [u8; 4]| vec3(texel[0].into(), texel[1].into(), texel[2].into()) / 255.0;
    let [below_alpha, top_alpha] = [below[3], alpha].map(|alpha| f32::from(alpha) / 255.0);
    // Over a see-through backdrop, Aseprite leans further towards the mode than W3C does.
    let strength = below_alpha + (1.0 - below_alpha) * below_alpha * top_alpha;
    let mixed = color(top).lerp(mix(mode, color(below), color(top)), strength);
    let [red, green, blue] = mixed.to_array().map(|channel| (channel * 255.0).round() as u8);
    cover(below, [red, green, blue, alpha])
}

/// The normal mode, rounded as Aseprite rounds it.
#[inline]
fn cover(below: [u8; 4], top: [u8; 4]) -> [u8; 4] {
    if below[3] == 0 || top[3] == 255 {
        return top;
    }
    let alpha = i32::from(top[3]) + i32::from(below[3]) - i32::from(multiply(below[3], top[3]));
    let channel = |index: usize| {
        let [from, to] = [below[index], top[index]].map(i32::from);
        (from + (to - from) * i32::from(top[3]) / alpha) as u8
    };
    [channel(0), channel(1), channel(2), alpha as u8]
}

fn mix(mode: BlendMode, below: Vec3, top: Vec3) -> Vec3 {
    let each = |rule: fn(f32, f32) -> f32| vec3(rule(below.x, top.x), rule(below.y, top.y), rule(below.z, top.z));
    match mode {
        BlendMode::Normal | BlendMode::Unknown(_) => top,
        BlendMode::Multiply => below * top,
        BlendMode::Screen => below + top - below * top,
        BlendMode::Overlay => each(|below, top| hard_light(top, below)),
        BlendMode::Darken => below.min(top),
        BlendMode::Lighten => below.max(top),
        BlendMode::ColorDodge => each(|below, top| divide(below, 1.0 - top)),
        BlendMode::ColorBurn => each(|below, top| 1.0 - divide(1.0 - below, top)),
        BlendMode::HardLight => each(hard_light),
        BlendMode::SoftLight => each(soft_light),
        BlendMode::Difference => (below - top).abs(),
        BlendMode::Exclusion => below + top - 2.0 * below * top,
        BlendMode::Hue => with_luminosity(with_saturation(top, saturation(below)), luminosity(below)),
        BlendMode::Saturation => with_luminosity(with_saturation(below, saturation(top)), luminosity(below)),
        BlendMode::Color => with_luminosity(top, luminosity(below)),
        BlendMode::Luminosity => with_luminosity(below, luminosity(top)),
        BlendMode::Addition => (below + top).min(Vec3::ONE),
        BlendMode::Subtract => (below - top).max(Vec3::ZERO),
        BlendMode::Divide => each(divide),
    }
}

fn divide(a: f32, b: f32) -> f32 {
    if a == 0.0 { 0.0 } else { (a / b).min(1.0) }
}

fn hard_light(below: f32, top: f32) -> f32 {
    if top <= 0.5 { 2.0 * below * top } else { 1.0 - 2.0 * (1.0 - below) * (1.0 - top) }
}

fn soft_light(below: f32, top: f32) -> f32 {
    let lightest = if below <= 0.25 { ((16.0 * below - 12.0) * below + 4.0) * below } else { below.sqrt() };
    below + (2.0 * top - 1.0) * if top <= 0.5 { below * (1.0 - below) } else { lightest - below }
}

fn luminosity(color: Vec3) -> f32 {
    color.dot(vec3(0.3, 0.59, 0.11))
}

fn saturation(color: Vec3) -> f32 {
    color.max_element() - color.min_element()
}

fn with_saturation(color: Vec3, wanted: f32) -> Vec3 {
    (color - color.min_element()) * wanted / saturation(color).max(f32::EPSILON)
}

/// Gives up saturation where a channel would leave the range.
fn with_luminosity(color: Vec3, wanted: f32) -> Vec3 {
    let chroma = color - luminosity(color);
    let room = |space: f32, reach: f32| if reach > space { space / reach } else { 1.0 };
    wanted + chroma * room(wanted, -chroma.min_element()).min(room(1.0 - wanted, chroma.max_element())).max(0.0)
}
