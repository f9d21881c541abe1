use limn2d::Sheet;
use limn2d::macroquad::math::vec2;

use super::aseprite_writer::*;
use super::{BLUE, CLEAR, Folder, GREEN, RED, Texel, assert_refused, texels};

fn read(bytes: Vec<u8>) -> limn2d::Result<Sheet> {
    Folder::new().with("art.bin", bytes).sheet("art.bin")
}

fn rgba(size: [i32; 2], chunks: Vec<Chunk>) -> Vec<Texel> {
    texels(&read(file(size, 32, 1, &[chunks])).unwrap().frames()[0])
}

fn dot(cel: Cel, color: Texel) -> Chunk {
    cel.pixels([1, 1], &color)
}

#[test]
fn cels_land_in_place_and_are_cut_at_the_canvas() {
    let row = [RED, GREEN, BLUE].concat();
    let cels =
        [Cel { at: [-1, 0], ..Cel::on(0) }.pixels([3, 1], &row), Cel { at: [1, 1], ..Cel::on(1) }.raw([3, 1], &row)];
    assert_eq!(rgba([2, 2], [&[layer(LAYER), layer(LAYER)], &cels[..]].concat()), [GREEN, BLUE, CLEAR, RED]);
}

#[test]
fn hidden_layers_hidden_groups_and_reference_layers_are_left_out() {
    let layers = [
        LAYER,
        Layer { flags: 0, ..LAYER },
        Layer { flags: 0, kind: 1, ..LAYER },
        Layer { level: 1, ..LAYER },
        Layer { flags: VISIBLE | 64, ..LAYER },
    ];
    let cels = [0, 1, 3, 4].map(|index| dot(Cel::on(index), if index == 0 { RED } else { BLUE }));
    assert_eq!(rgba([1, 1], [&layers.map(layer)[..], &cels].concat()), [RED]);
}

#[test]
fn the_opacities_of_a_cel_and_its_layer_multiply() {
    let chunks = vec![layer(Layer { opacity: 102, ..LAYER }), dot(Cel { opacity: 125, ..Cel::on(0) }, RED)];
    assert_eq!(rgba([1, 1], chunks), [[255, 0, 0, 50]]);
}

#[test]
fn a_z_index_lifts_a_cel_over_the_next_layer() {
    assert_eq!(
        rgba([1, 1], vec![layer(LAYER), layer(LAYER), dot(Cel { z: 1, ..Cel::on(0) }, RED), dot(Cel::on(1), BLUE)]),
        [RED]
    );
}

#[test]
fn a_group_fades_as_one_only_when_the_file_says_so() {
    let member = layer(Layer { level: 1, ..LAYER });
    let group = layer(Layer { kind: 1, opacity: 51, ..LAYER });
    let frames = [vec![group, member.clone(), member, dot(Cel::on(1), RED), dot(Cel::on(2), BLUE)]];
    let first = |flags| texels(&read(file([1, 1], 32, flags, &frames)).unwrap().frames()[0]);
    assert_eq!([first(1), first(3)], [[BLUE], [[0, 0, 255, 51]]]);
}

#[test]
fn blend_modes_follow_their_formulas() {
    // (200, 100, 50) under (60, 120, 240), worked out from W3C's Compositing and Blending.
    let expected: [[u8; 3]; 19] = [
        [60, 120, 240],
        [47, 47, 47],
        [213, 173, 243],
        [171, 94, 94],
        [60, 100, 50],
        [200, 120, 240],
        [255, 189, 255],
        [21, 0, 37],
        [94, 94, 231],
        [177, 96, 106],
        [140, 20, 190],
        [166, 126, 196],
        [78, 128, 228],
        [215, 95, 35],
        [69, 129, 249],
        [191, 91, 41],
        [255, 220, 255],
        [140, 0, 0],
        [255, 212, 53],
    ];
    for (mode, expected) in (0..).zip(expected) {
        let cels = [dot(Cel::on(0), [200, 100, 50, 255]), dot(Cel::on(1), [60, 120, 240, 255])];
        let found = rgba([1, 1], [[layer(LAYER), layer(Layer { mode, ..LAYER })], cels].concat())[0];
        assert!((0..3).all(|i| found[i].abs_diff(expected[i]) <= 1), "mode {mode}: {found:?} for {expected:?}");
    }
}

#[test]
fn a_blend_mode_over_nothing_is_normal() {
    assert_eq!(rgba([1, 1], vec![layer(Layer { mode: 1, ..LAYER }), dot(Cel::on(0), GREEN)]), [GREEN]);
}

#[test]
fn grey_and_indexed_pixels_become_rgba() {
    let grey = read(file([1, 1], 16, 1, &[vec![layer(LAYER), Cel::on(0).pixels([1, 1], &[70, 200])]])).unwrap();
    assert_eq!(texels(&grey.frames()[0]), [[70, 70, 70, 200]]);
    for (flags, first) in [(VISIBLE, CLEAR), (VISIBLE | 8, RED)] {
        let cel = Cel::on(0).pixels([2, 1], &[0, 1]);
        let frames = [
            vec![palette(0, &[RED, GREEN]), layer(Layer { flags, ..LAYER }), cel],
            vec![palette(1, &[BLUE]), Cel::on(0).linked(0)],
        ];
        let sheet = read(file([2, 1], 8, 1, &frames)).unwrap();
        assert_eq!(sheet.frames().iter().map(texels).collect::<Vec<_>>(), [[first, GREEN], [first, BLUE]]);
    }
}

#[test]
fn a_palette_of_more_than_256_colours_is_no_fault() {
    assert_eq!(rgba([1, 1], vec![palette(0, &[BLUE; 300]), layer(LAYER), dot(Cel::on(0), RED)]), [RED]);
}

#[test]
fn frames_of_linked_cels_share_their_pixels() {
    let sheet =
        read(file([1, 1], 32, 1, &[vec![layer(LAYER), dot(Cel::on(0), RED)], vec![Cel::on(0).linked(0)]])).unwrap();
    assert_eq!(texels(&sheet.frames()[1]), [RED]);
    assert!(std::ptr::eq(sheet.frames()[0].image.rgba(), sheet.frames()[1].image.rgba()));
}

#[test]
fn tile_map_layers_are_drawn_with_their_flips() {
    let art = tileset([2, 2], 2, &[[CLEAR; 4], [RED, GREEN, BLUE, CLEAR]].concat().concat());
    for (flips, expected) in [
        (0, [RED, GREEN, BLUE, CLEAR]),
        (4, [GREEN, RED, CLEAR, BLUE]),
        (2, [BLUE, CLEAR, RED, GREEN]),
        (1, [RED, BLUE, GREEN, CLEAR]),
    ] {
        let chunks = vec![art.clone(), layer(Layer { kind: 2, ..LAYER }), Cel::on(0).tiles([1, 1], &[1 | flips << 29])];
        assert_eq!(rgba([2, 2], chunks), expected);
    }
}

#[test]
fn tags_run_in_all_four_directions_by_the_frames_durations() {
    let tagged = tags(&[("on", 1, 3, 0), ("back", 1, 3, 1), ("both", 0, 3, 2), ("htob", 0, 3, 3), ("two", 0, 1, 2)]);
    let sheet = read(file([1, 1], 32, 1, &[vec![tagged], vec![], vec![], vec![]])).unwrap();
    let expected: [&[usize]; 5] = [&[1, 2, 3], &[3, 2, 1], &[0, 1, 2, 3, 2, 1], &[3, 2, 1, 0, 1, 2], &[0, 1]];
    let timed =
        expected.map(|frames| frames.iter().map(|&frame| (frame, (frame + 1) as f64 / 10.0)).collect::<Vec<_>>());
    assert_eq!(sheet.animations().iter().map(|animation| animation.steps.clone()).collect::<Vec<_>>(), timed);
}

#[test]
fn slices_keep_their_borders_pivots_and_later_keys() {
    let keys = [[0, 1, 0, 2, 1, 1, 0, 1, 1, 1, 1], [1, 2, 0, 2, 1, 0, 0, 2, 1, 0, 0]];
    // The editor leaves a key behind when its frame is deleted.
    let keys = [keys[0], keys[1], [5, 0, 0, 1, 1, 0, 0, 1, 1, 0, 0]];
    let cel = Cel::on(0).pixels([3, 1], &[RED, GREEN, BLUE].concat());
    let sheet = read(file([3, 1], 32, 1, &[vec![layer(LAYER), cel, slice("hand", &keys)], vec![Cel::on(0).linked(0)]]))
        .unwrap();
    let [first, later] = sheet.slices() else { panic!("{:?}", sheet.slices()) };
    assert_eq!((texels(&first.frame), first.frame.pivot), (vec![GREEN, BLUE], Some(vec2(0.5, 1.0))));
    assert_eq!(first.borders, Some([1.0, 0.0, 0.0, 0.0]));
    assert_eq!((later.frame.name.as_str(), texels(&later.frame)), ("hand@1", vec![BLUE, CLEAR]));
}

#[test]
fn faults_name_the_frame_and_the_layer() {
    let with = |chunk| read(file([1, 1], 32, 1, &[vec![layer(LAYER)], vec![chunk]]));
    assert_refused(with(Cel::on(0).pixels([2, 2], &RED)), &["art.bin", "frame 1, layer \"paint\"", "cut short"]);
    assert_refused(with(Cel::on(0).linked(7)), &["frame 1", "linked to a cel that is missing"]);
    assert_refused(with(dot(Cel::on(1), RED)), &["layer 1, which is missing"]);
    assert_refused(with(Cel::on(0).pixels([60_000, 60_000], &RED)), &["limit of 64 megapixels"]);
    let whole = file([1, 1], 32, 1, &[vec![layer(LAYER)], vec![]]);
    assert_refused(read(whole[..whole.len() - 16].to_vec()), &["frame 1 is damaged or cut short"]);
}

#[test]
fn a_small_file_cannot_ask_for_huge_frames() {
    let moved = |x| vec![dot(Cel { at: [x, 0], ..Cel::on(0) }, RED)];
    let frames = [vec![layer(LAYER)], moved(1), moved(2)];
    assert_refused(read(file([8192, 8192], 32, 1, &frames)), &["limit of 134217728 pixels"]);
}
