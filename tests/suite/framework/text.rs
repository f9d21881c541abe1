//! Text in the built-in font, against the advances that HarfBuzz gives for it, at 2048 units to the em.

use limn2d::macroquad::math::{Vec2, vec2};
use limn2d::{Headless, Image, Scene};

use super::{assert_near, ink, pixels, render, scene};

fn label(fields: &str) -> Scene {
    scene(&format!(r#"(size: (300, 200), nodes: [(name: "label", position: (150, 100), text: ({fields}))])"#))
}

fn size(fields: &str) -> Vec2 {
    let scene = label(fields);
    scene.bounds(scene.find("label").unwrap()).unwrap().size()
}

/// The first and last columns with ink, within some rows.
fn span(picture: &Image, rows: std::ops::Range<i32>) -> (i32, i32) {
    let inked = pixels(picture).filter(|(place, [red, ..])| rows.contains(&place.y) && *red > 127);
    inked.fold((i32::MAX, 0), |(first, last), (place, _)| (first.min(place.x), last.max(place.x)))
}

#[test]
fn pairs_are_kerned() {
    // H advances 1518, A 1309 and V 1229; A and V close up by 40.
    assert_near(size(r#"text: "HH", size: 2048"#), vec2(3036.0, 2560.0), 0.01);
    assert_near(size(r#"text: "AV", size: 2048"#), vec2(2498.0, 2560.0), 0.01);
}

#[test]
fn lines_break_at_spaces_hyphens_and_lastly_anywhere() {
    // At this size an H is 7.41 wide, a space 2.6 and a hyphen 3.22.
    for (text, wrap, lines) in
        [("HH HH", 33, 1), ("HH HH", 32, 2), ("HH-HH HH", 20, 3), ("HHHHH", 15, 3), ("H\\n\\nH", 99, 3), ("HH", 1, 2)]
    {
        let found = size(&format!(r#"text: "{text}", size: 10, wrap: {wrap}, line_height: 2"#));
        assert_eq!(found, vec2(wrap as f32, 20.0 * lines as f32), "for {text} in {wrap}");
    }
}

#[test]
fn an_empty_line_has_a_height_wherever_it_is() {
    for (text, lines) in [("", 1), ("\n", 2), ("H\n", 2), ("H\r\n", 2), ("\nH\n\n", 4), ("H\rH\u{85}", 3)] {
        let scene = label(&format!("text: {text:?}, size: 10, line_height: 2"));
        let found = scene.own_bounds(scene.find("label").unwrap()).unwrap();
        assert_eq!(found.h, 20.0 * lines as f32, "for {text:?}");
    }
}

#[test]
fn control_characters_draw_nothing_and_take_no_room() {
    let draw = |text: &str| render(&label(&format!("text: {text:?}, size: 60"))).rgba().to_vec();
    assert!(draw("\u{7}A\u{0}\u{1b}V\u{7f}\u{9f}") == draw("AV"));
}

#[test]
fn lines_are_aligned_within_their_block() {
    // The long line is two Hs, or 74.1 pixels, longer than the short one.
    for (align, indent) in [("Left", 0), ("Center", 37), ("Right", 74)] {
        let picture = render(&label(&format!(r#"text: "HHH\nH", size: 50, align: {align}"#)));
        assert_eq!(span(&picture, 100..200).0 - span(&picture, 0..100).0, indent, "for {align}");
    }
}

#[test]
fn greek_and_cyrillic_have_their_own_letters() {
    let draw = |letter: &str| render(&label(&format!(r#"text: "{letter}", size: 60"#))).rgba().to_vec();
    assert!(draw("Α") == draw("A") && draw("А") == draw("A"), "alpha and the Cyrillic a look like the Latin");
    let letters = ["Ω", "λ", "ά", "Ж", "я", "ї", "é", "ß", "\u{e000}", " "];
    assert_eq!(std::collections::HashSet::<_>::from_iter(letters.map(draw)).len(), letters.len());
}

#[test]
fn text_is_as_crisp_zoomed_in_as_when_it_is_set_large() {
    let large = render(&label(r#"text: "H", size: 160"#));
    let mut zoomed = label(r#"text: "H", size: 8"#);
    zoomed.cameras[0].zoom = 20.0;
    let zoomed = render(&zoomed);
    assert!((ink(&zoomed) / ink(&large) - 1.0).abs() < 0.01);
    // A row through both stems crosses four edges.
    let blurred = pixels(&zoomed).filter(|(place, [red, ..])| place.y == 140 && (1..255).contains(red));
    assert!(blurred.count() <= 4 && span(&zoomed, 140..141).1 > 180);
}

#[test]
fn a_label_that_keeps_changing_size_stays_sharp_in_bounded_memory() {
    let (mut scene, mut headless) = (label(r#"text: "Score 0123456789", size: 20"#), Headless::new().unwrap());
    let first = headless.render(&scene, 300, 200).unwrap();
    let mut peaks = [0; 2];
    for frame in 0..1600 {
        // No two frames have the same size, and the second half is stretched as the first never was.
        let wave = 5.0 + 4.5 * (frame as f32 * 0.37).sin();
        scene.node_mut("label").unwrap().scale = vec2(wave, wave * (1.0 - frame as f32 / 4000.0));
        peaks[frame / 800] = peaks[frame / 800].max(headless.draw(&scene, 300, 200).unwrap().texture_bytes);
    }
    assert!(peaks[1] <= peaks[0] && peaks[0] <= 64 << 20, "{peaks:?}");
    scene.node_mut("label").unwrap().scale = vec2(1.0, 1.0);
    assert!(headless.render(&scene, 300, 200).unwrap().rgba() == first.rgba());
}
