//! Scenes changed at random always give a picture, or an error with a place.

use std::ops::Range;

use limn2d::{Error, Headless};

use crate::project::{EVERYTHING, Project};

const NUMBERS: [&str; 12] = ["0", "-1", "0.5", "1", "3", "255", "1024", "1e-30", "1e9", "3e38", "-3e38", "NaN"];
const SCRAPS: [&str; 12] = ["", "(", ")", "[", "]", ",", "\"", "é", "None", "()", "/*", "\\"];

/// Where the longest runs of characters that pass `belongs` lie.
fn runs(text: &str, belongs: fn(char) -> bool) -> Vec<Range<usize>> {
    let place = |run: &str| run.as_ptr().addr() - text.as_ptr().addr();
    text.split(|c| !belongs(c)).filter(|run| !run.is_empty()).map(|run| place(run)..place(run) + run.len()).collect()
}

fn mutate(text: &mut String, random: &mut fastrand::Rng) {
    let mut pick = |belongs| random.choice(runs(text, belongs)).unwrap();
    let in_a_word = |c: char| c.is_alphabetic();
    let [number, word, other_word, line, other_line, sign] = [
        pick(|c| c.is_ascii_digit() || c == '.'),
        pick(in_a_word),
        pick(in_a_word),
        pick(|c| c != '\n'),
        pick(|c| c != '\n'),
        pick(|c| c.is_ascii_punctuation()),
    ];
    let (place, new) = match random.u8(..10) {
        0..6 => (number, random.choice(NUMBERS).unwrap()),
        6 => (word, &text[other_word]),
        7 => (line, &text[other_line]),
        8 => (line, ""),
        _ => (sign, random.choice(SCRAPS).unwrap()),
    };
    *text = [&text[..place.start], new, &text[place.end..]].concat();
}

#[test]
fn a_mutated_scene_gives_a_picture_or_a_located_error() {
    let (project, mut gl) = (Project::new(), Headless::new().unwrap());
    let (mut pictures, mut errors) = (0, 0);
    for seed in 0..400 {
        let (mut text, mut random) = (EVERYTHING.to_owned(), fastrand::Rng::with_seed(seed));
        (0..random.u8(1..3)).for_each(|_| mutate(&mut text, &mut random));
        match project.load(&text) {
            Ok(mut scene) => {
                scene.update(random.f32() * 3.0);
                let picture = gl.render(&scene, 96, 64).unwrap_or_else(|error| panic!("seed {seed}: {error}"));
                assert_eq!((picture.width(), picture.height()), (96, 64));
                pictures += 1;
            }
            Err(Error::Invalid(all)) => {
                assert!(
                    all.iter().all(|error| (1..=text.split('\n').count()).contains(&error.location.line)),
                    "seed {seed}"
                );
                errors += 1;
            }
            Err(other) => panic!("seed {seed}: the error has no place: {other}"),
        }
    }
    assert!(pictures > 50 && errors > 50, "{pictures} pictures and {errors} errors test too little");
}

#[test]
fn shapes_far_larger_than_any_picture_are_drawn_without_overflow() {
    let mut gl = Headless::new().unwrap();
    let [white, black] = [[255; 4], [0, 0, 0, 255]];
    for (shape, expected) in [
        ("line: [(0, 32), (96, 32)], width: 1e12", [white, white]),
        ("rect: (20, 4e9)", [white, black]),
        ("circle: 1e9", [white, white]),
    ] {
        let scene =
            limn2d::Scene::from_ron(&format!("(size: (96, 64), nodes: [(outline: (), shape: ({shape}))])")).unwrap();
        let picture = gl.render(&scene, 96, 64).unwrap();
        assert_eq!([picture.pixel(5, 60), picture.pixel(90, 60)], expected, "{shape}");
    }
    // These lose too much precision to draw, but must leave the rest of the picture alone.
    for (from, to) in [("width: 1.5", "width: 1e12"), ("(-6, 5)", "(1e20, 5)"), ("size: (20, 12)", "size: (20, 4e9)")] {
        assert!(EVERYTHING.contains(from));
        let mut scene = Project::new().load(EVERYTHING.replace(from, to)).unwrap();
        let mut on_top = limn2d::Camera::new("on top", scene.size / 2.0);
        on_top.layers = scene.add_layer("TOP").unwrap();
        let marker = limn2d::Shape::rect(scene.size * 9.0, limn2d::macroquad::color::WHITE);
        scene.spawn(limn2d::Node { layers: Some(on_top.layers), ..limn2d::Node::new(marker) });
        scene.cameras.push(on_top);
        assert_eq!(gl.render(&scene, 96, 64).unwrap().pixel(48, 32), white);
    }
}
