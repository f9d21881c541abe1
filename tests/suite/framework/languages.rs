//! Text in many scripts and kinds of font, against HarfBuzz's own tools. The fonts are Debian's.

use std::path::Path;
use std::process::Command;

use limn2d::macroquad::math::{IVec2, Vec2, ivec2};
use limn2d::{Files, Image, Scene};

use super::{pixels, render};
use crate::oracle;

const DEJAVU: &str = "/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf";
pub(super) const DEVANAGARI: &str = "/usr/share/fonts/truetype/lohit-devanagari/Lohit-Devanagari.ttf";
const TELUGU: &str = "/usr/share/fonts/truetype/lohit-telugu/Lohit-Telugu.ttf";
pub(super) const JAPANESE: &str = "/usr/share/fonts/truetype/vlgothic/VL-Gothic-Regular.ttf";
const KOREAN: &str = "/usr/share/fonts/truetype/nanum/NanumGothic.ttf";
pub(super) const VARIABLE: &str = "/usr/share/fonts/truetype/inter-vf/Inter-roman.var.ttf";

fn source(fields: &str) -> String {
    format!(r#"(size: (900, 300), nodes: [(name: "label", position: (40, 40), text: (anchor: (0, 0), {fields}))])"#)
}

pub(super) fn label(text: &str, fonts: &[&str], more: &str) -> Scene {
    super::scene(&source(&format!("text: \"{text}\", font: {fonts:?}, size: 64, {more}")))
}

pub(super) fn size(scene: &Scene) -> Vec2 {
    scene.bounds(scene.find("label").unwrap()).unwrap().size()
}

fn run(tool: &str, arguments: &[&str]) -> Vec<u8> {
    let output = Command::new(tool).env("LC_ALL", "C.UTF-8").args(arguments).output();
    let output = output.expect("HarfBuzz's tools are in Debian's libharfbuzz-bin");
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    output.stdout
}

/// The length of a line at 64 pixels to the em.
pub(super) fn harfbuzz_length(font: &str, text: &str, option: &str) -> f32 {
    let glyphs = run("hb-shape", &[font, text, option, "--font-size=65536", "--no-glyph-names"]);
    let advance = |glyph: &str| glyph.rsplit_once('+').unwrap().1.parse::<f32>().unwrap() / 1024.0;
    String::from_utf8(glyphs).unwrap().trim().trim_matches(['[', ']']).split('|').map(advance).sum()
}

fn harfbuzz_picture(font: &str, text: &str, option: &str) -> Image {
    let style = ["--font-size=64", "--margin=40", "--background=000000", "--foreground=ffffff", "--output-format=png"];
    Image::from_bytes(&run("hb-view", &[&[font, text, option], &style[..]].concat())).unwrap()
}

/// The share of the ink that differs, once one picture is moved by whole pixels to lie best on the other.
///
/// hb-view rounds each glyph to a whole pixel, so an edge may differ by a little over half its coverage.
fn mismatch(found: &Image, expected: &Image) -> f32 {
    let inked = |picture| pixels(picture).filter(|(_, pixel)| pixel[..3].iter().any(|&channel| channel > 64));
    let corner = |picture| inked(picture).map(|(place, _)| place).reduce(IVec2::min).expect("there is no ink");
    let count_differing = |one: &Image, other: &Image, shift: IVec2| {
        let opaque = |[r, g, b, _]: [u8; 4]| [r, g, b, 255];
        let differs = |(place, pixel): &(IVec2, [u8; 4])| {
            oracle::difference(opaque(*pixel), opaque(oracle::at(other, *place + shift))) > 170
        };
        pixels(one).filter(|(_, pixel)| pixel[..3] != [0; 3]).filter(differs).count()
    };
    let rough = corner(expected) - corner(found);
    let shifts = oracle::pixels(ivec2(3, 3)).map(|nudge| rough + nudge - 1);
    let least = shifts.map(|shift| count_differing(found, expected, shift) + count_differing(expected, found, -shift));
    least.min().unwrap() as f32 / inked(expected).count() as f32
}

#[track_caller]
fn assert_like_harfbuzz(scene: &Scene, font: &str, text: &str, option: &str) {
    let (length, expected) = (size(scene).x, harfbuzz_length(font, text, option));
    assert!((length - expected).abs() < 0.1, "{text} is {length} long, and not {expected}");
    let share = mismatch(&render(scene), &harfbuzz_picture(font, text, option));
    assert!(share < 0.01, "{share} of the ink of {text} differs");
}

#[test]
fn each_script_has_the_glyphs_and_positions_that_harfbuzz_gives() {
    for (font, text) in [
        (DEJAVU, "AVATAR office 17"),
        (DEJAVU, "Façade, fiance\u{301}e, q\u{323}\u{302}"),
        (DEJAVU, "السَّلام عليكم"),
        (DEJAVU, "שָׁלוֹם עולם"),
        (DEVANAGARI, "किताब शक्ति धर्म"),
        (TELUGU, "తెలుగు స్త్రీ శక్తి"),
        (JAPANESE, "森の奥にダンジョン。"),
        (KOREAN, "숲속의 \u{1110}\u{1161}\u{11b8}"),
    ] {
        assert_like_harfbuzz(&label(text, &[font], ""), font, text, "--language=und");
    }
}

#[test]
fn a_line_that_mixes_scripts_shapes_each_in_its_own_way() {
    let length = harfbuzz_length(DEVANAGARI, "किताब शक्ति", "--script=Deva") + size(&label("HP ", &[DEVANAGARI], "")).x;
    assert!((size(&label("HP किताब शक्ति", &[DEVANAGARI], "")).x - length).abs() < 0.1);
}

#[test]
fn mixed_directions_are_put_in_reading_order() {
    // HarfBuzz is given the letters in the order in which they should appear, from the left.
    for (text, seen) in [("Go שלום 12 עם!", "Go םע 12 םולש!"), ("שלום Bob!", "!Bob םולש")] {
        assert_like_harfbuzz(&label(text, &[DEJAVU], ""), DEJAVU, seen, "--direction=ltr");
    }
}

#[test]
fn each_paragraph_starts_on_its_own_side() {
    let picture = render(&label("שלום עולם שלום\\nHi", &[DEJAVU], "wrap: 300"));
    let columns = |line: i32| {
        let inked = pixels(&picture).filter(move |(place, [red, ..])| (place.y - 40) / 80 == line && *red > 127);
        inked.fold((i32::MAX, 0), |(first, last), (place, _)| (first.min(place.x), last.max(place.x)))
    };
    assert!((330..340).contains(&columns(0).1) && columns(1).1 == columns(0).1 && columns(1).0 > 180);
    assert!((40..50).contains(&columns(2).0));
}

#[test]
fn lines_break_by_unicode_s_rules() {
    let same = |text, broken, font| {
        assert!(render(&label(text, font, "wrap: 330")).rgba() == render(&label(broken, font, "")).rgba(), "{text}");
    };
    same("森の奥に塔。森の", "森の奥に\\n塔。森の", &[JAPANESE]);
    same("H 森の奥に塔の奥", "H 森の奥に\\n塔の奥", &[JAPANESE]);
    same("Cold is -15 C", "Cold is\\n-15 C", &[DEJAVU]);
}

#[test]
fn a_character_takes_the_first_font_that_has_it_and_then_the_built_in_one() {
    let length = |text, fonts: &[&str]| size(&label(text, fonts, "")).x;
    let own = |font, text| harfbuzz_length(font, text, "--language=und");
    assert!((length("W森", &[DEJAVU, JAPANESE]) - own(DEJAVU, "W") - 64.0).abs() < 0.01);
    assert!((length("W森", &[JAPANESE, DEJAVU]) - own(JAPANESE, "W") - 64.0).abs() < 0.01);
    assert_eq!(length("Ж", &[TELUGU]), length("Ж", &[]));
}

#[test]
fn a_variable_font_is_regular_unless_it_is_given_a_weight() {
    assert_like_harfbuzz(&label("Weight", &[VARIABLE], ""), VARIABLE, "Weight", "--variations=wght=400");
    assert_like_harfbuzz(&label("Weight", &[VARIABLE], "weight: 850"), VARIABLE, "Weight", "--variations=wght=850");
}

#[test]
fn a_list_of_fonts_is_saved() {
    let scene = label("W森", &[DEJAVU, JAPANESE], "");
    assert_eq!(size(&super::scene(&scene.to_ron(".").unwrap())), size(&scene));
}

#[test]
fn missing_glyphs_are_named() {
    let folder = tempfile::tempdir().unwrap();
    let warnings = |fields: &str| {
        let path = folder.path().join("scene.ron");
        std::fs::write(&path, source(fields)).unwrap();
        let (_, warnings) = Scene::read_with_warnings(Path::new(&path), &mut Files::default()).unwrap();
        warnings.iter().map(ToString::to_string).collect::<String>()
    };
    let warning = warnings(r#"text: "Key ⌛ 中中""#);
    assert!(warning.contains("scene.ron:1:28") && warning.contains("for '⌛' (U+231B), '中' (U+4E2D);"), "{warning}");
    assert_eq!(warnings(&format!("text: \"中\\t\u{2060}\u{fe0f}\\r\\n\", font: [{JAPANESE:?}]")), "");
}

#[test]
fn a_letter_keeps_only_as_many_accents_as_a_language_could_need() {
    let accented = |count| render(&label(&format!("a{}b", "\u{323}".repeat(count)), &[], "")).rgba().to_vec();
    assert!(accented(100_000) == accented(31) && accented(31) != accented(1));
}
