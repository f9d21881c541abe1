//! Spans, the typewriter, and colour and pixel fonts.

use limn2d::macroquad::color::{Color, WHITE};
use limn2d::macroquad::math::{ivec2, vec2};
use limn2d::{Font, Image, Node, Scene, Span, Text};

use super::languages::{DEVANAGARI, JAPANESE, VARIABLE, harfbuzz_length, label, size};
use super::{ink, pixels, render};
use crate::oracle::{at, difference};

const EMOJI: &str = "/usr/share/fonts/truetype/noto/NotoColorEmoji.ttf";

#[test]
fn spans_have_their_own_colour_and_size_on_one_baseline() {
    let scene = label("H", &[], r#"spans: [(text: "H", color: "red", size: 128), "H"]"#);
    // An H advances 1518 units of 2048.
    assert!(size(&scene).abs_diff_eq(vec2(256.0 * 1518.0 / 2048.0, 160.0), 0.01));
    let picture = render(&scene);
    let rows = |color: [u8; 4]| {
        let rows = pixels(&picture).filter(|(_, pixel)| *pixel == color).map(|(place, _)| place.y);
        rows.fold((i32::MAX, 0), |(top, bottom), y| (top.min(y), bottom.max(y)))
    };
    let (white, red) = (rows([255; 4]), rows(super::RED));
    assert!(white.1 == red.1 && (red.1 - red.0 - 2 * (white.1 - white.0)).abs() <= 3, "{white:?} {red:?}");
    assert!(render(&super::scene(&scene.to_ron(".").unwrap())).rgba() == picture.rgba());
}

#[test]
fn a_plain_line_looks_the_same_cut_into_spans() {
    // A whole line takes a short cut, and one of several spans goes through parley.
    for (first, rest, fonts, more) in [
        ("A", "VATAR office, 17%", &[][..], ""),
        ("«", "É» Γάτα, Тетя: 5 € q\u{323}", &[], ""),
        ("H", "P 森のダンジョン、3。", &[JAPANESE], ""),
        ("1", "2 किताब HP शक्ति", &[DEVANAGARI], ""),
        ("A", "VATAR 17", &[VARIABLE], "weight: 800"),
    ] {
        let mut cut = label(first, fonts, more);
        cut.node_mut("label").unwrap().text.as_mut().unwrap().spans = vec![Span::new(rest)];
        let whole = label(&format!("{first}{rest}"), fonts, more);
        assert!(render(&whole).rgba() == render(&cut).rgba(), "{first}{rest}");
    }
}

#[test]
fn a_typewriter_shows_whole_characters_where_they_will_stay() {
    let mut scene = label("q\u{323}\u{302}H HH", &[], "wrap: 130");
    let (id, whole) = (scene.find("label").unwrap(), render(&scene));
    scene.type_text(id, 10.0).unwrap();
    assert_eq!(ink(&render(&scene)), 0.0);
    scene.update(0.15);
    assert!(render(&scene).rgba() == render(&label("q\u{323}\u{302}", &[], "")).rgba());
    scene.update(0.3);
    let typed = render(&scene);
    assert!(pixels(&typed).all(|(place, pixel)| pixel[0] <= at(&whole, place)[0]) && ink(&typed) < ink(&whole));
    scene.update(0.06);
    assert!(render(&scene).rgba() == whole.rgba() && !scene.is_tweening(id));
}

#[test]
fn a_typewriter_with_no_positive_rate_shows_all_at_once() {
    for rate in [0.0, -1.0, f32::NAN] {
        let mut scene = label("HH", &[], "");
        let id = scene.find("label").unwrap();
        scene.type_text(id, rate).unwrap();
        scene.update(0.01);
        assert_eq!((scene[id].text.as_ref().unwrap().reveal, scene.is_tweening(id)), (1.0, false), "at {rate}");
    }
}

#[test]
fn bitmap_emoji_keep_their_colours_and_join() {
    let text = "🦊👩‍🚀🇯🇵";
    let scene = label(text, &[EMOJI], r#"color: "blue""#);
    assert!((size(&scene).x - harfbuzz_length(EMOJI, text, "--language=und")).abs() < 0.1);
    // Each is 80 wide. The middle of the third is the flag's red disc, with white beside it.
    let picture = render(&scene);
    let ([red, green, blue, _], beside) = (at(&picture, ivec2(239, 80)), at(&picture, ivec2(211, 78)));
    assert!(red > 150 && green < 60 && blue < 90 && beside.iter().all(|&channel| channel > 200), "{beside:?}");
}

/// One line at 100 pixels to the em, with its top left at (50, 50).
fn draw(font: &'static [u8], string: &str, color: Color) -> Image {
    let mut scene = Scene::new(vec2(300.0, 300.0));
    let mut text = Text::new(string, 100.0, color);
    (text.font, text.anchor) = (Some(Font::from_bytes(font).unwrap()), vec2(0.0, 0.0));
    scene.spawn(Node::new(text).at(50.0, 50.0));
    render(&scene)
}

#[test]
fn colr_glyphs_have_their_layers_and_gradients() {
    // The font's own description: a linear gradient from red to blue, and then rings of the rainbow's colours.
    let gradient = draw(font_test_data::COLRV0V1, "\u{f0100}", WHITE);
    let colors: Vec<_> = (50..150)
        .map(|x| at(&gradient, ivec2(x, 110)))
        .filter(|pixel| pixel[0] as u32 + pixel[2] as u32 > 245)
        .collect();
    assert!(colors.is_sorted_by_key(|pixel| pixel[2] / 8) && colors.len() > 70, "{colors:?}");
    assert!(difference(colors[1], super::RED) < 16 && difference(colors[colors.len() - 2], super::BLUE) < 16);
    let layers = draw(font_test_data::COLRV0V1, "\u{f0e00}", WHITE);
    for color in [super::RED, [255, 165, 0, 255], [255, 255, 0, 255], [0, 128, 0, 255], super::BLUE] {
        assert!(pixels(&layers).any(|(_, pixel)| difference(pixel, color) < 8), "nothing is {color:?}");
    }
}

#[test]
fn a_pixel_font_is_crisp_at_any_alignment() {
    for (align, x) in [("Center", 150.0), ("Right", 150.3), ("Left", 150.5)] {
        let mut scene = super::scene(&format!(r#"(nodes: [(text: (text: "XpX\nXX", size: 15, align: {align}))])"#));
        scene.font = Font::from_bytes(font_test_data::AHEM).unwrap();
        let id = scene.nodes().next().unwrap();
        scene[id].position = vec2(x, 100.0);
        let picture = render(&scene);
        assert_eq!(ink(&picture), 4.0 * 225.0 + 45.0);
        assert!(pixels(&picture).all(|(_, [red, ..])| red == 0 || red == 255), "for {align}");
    }
}
