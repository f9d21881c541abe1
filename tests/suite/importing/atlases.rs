use limn2d::macroquad::math::vec2;
use limn2d::{Result, Sheet};

use super::{CLEAR, Folder, assert_refused, coded, draw, png, texels};

fn rect(x: i32, y: i32, w: i32, h: i32) -> String {
    format!(r#"{{"x": {x}, "y": {y}, "w": {w}, "h": {h}}}"#)
}

/// The fields of a frame of one texel.
fn dot(x: i32) -> String {
    format!(r#""frame": {}"#, rect(x, 0, 1, 1))
}

fn read(json: impl Into<Vec<u8>>) -> Result<Sheet> {
    Folder::new().with("sheet.json", json).sheet("sheet.json")
}

fn one_frame(fields: &str) -> Result<Sheet> {
    read(format!(r#"{{"frames": {{"only": {{{fields}}}}}}}"#))
}

fn names(sheet: &Sheet) -> Vec<&str> {
    sheet.frames().iter().map(|frame| frame.name.as_str()).collect()
}

#[test]
fn hashes_and_arrays_keep_file_order() {
    let hash = format!(r#"{{"frames": {{"2": {{{}}}, "10": {{{}}}, "1": {{{}}}}}}}"#, dot(0), dot(1), dot(2));
    let entries = [("2", 0), ("10", 1), ("1", 2)].map(|(name, x)| format!(r#"{{"filename": "{name}", {}}}"#, dot(x)));
    for json in [hash, format!(r#"{{"frames": [{}]}}"#, entries.join(","))] {
        let sheet = read(json).unwrap();
        assert_eq!(names(&sheet), ["2", "10", "1"]);
        assert_eq!(sheet.frames().iter().flat_map(texels).collect::<Vec<_>>(), [0, 1, 2].map(|x| coded(x, 0)));
    }
}

#[test]
fn inner_padding_is_not_part_of_the_art() {
    let (padded, kept) = (rect(4, 4, 3, 3), rect(1, 0, 1, 1));
    let sheet =
        one_frame(&format!(r#""frame": {padded}, "spriteSourceSize": {kept}, "sourceSize": {{"w": 2, "h": 1}}"#));
    assert_eq!(texels(&sheet.unwrap().frames()[0]), [CLEAR, coded(5, 5)]);
}

#[test]
fn a_trimmed_and_rotated_frame_looks_like_its_original() {
    let original = |x, y| if (2..9).contains(&x) && (3..7).contains(&y) && x != y { coded(x, y) } else { CLEAR };
    // Turned clockwise, the 7 by 4 art has its bottom left at the top left. Opaque neighbours lie all round it.
    let page = |x, y| if (1..5).contains(&x) && (1..8).contains(&y) { original(1 + y, 7 - x) } else { [255; 4] };
    let (packed, kept) = (rect(1, 1, 7, 4), rect(2, 3, 7, 4));
    let frame =
        format!(r#""frame": {packed}, "rotated": true, "spriteSourceSize": {kept}, "sourceSize": {{"w": 12, "h": 9}}"#);
    let json = format!(r#"{{"frames": [{{{frame}}}], "meta": {{"image": "page.png"}}}}"#);
    let folder =
        Folder::new().with("a.json", json).with("page.png", png(6, 9, page)).with("a.png", png(12, 9, original));
    assert_eq!(
        texels(&folder.sheet("a.json").unwrap().frames()[0]),
        (0..108).map(|i| original(i % 12, i / 12)).collect::<Vec<_>>()
    );
    let [packed, plain] = [r#"atlas: "a.json""#, r#"image: "a.png""#].map(|art| {
        let sprite = format!("({art}, flip_x: true, stroke: (color: \"red\", align: Outer))");
        let node = format!("(position: (32, 32), scale: 3, rotation: 20, outline: (width: 2), sprite: {sprite})");
        draw(&folder.scene(&format!("(size: (64, 64), nodes: [{node}])")).unwrap())
    });
    assert!(packed.rgba() == plain.rgba());
}

#[test]
fn pivots_and_scale_are_kept() {
    for (pivot, scale) in [("pivot", "\"2\""), ("anchor", "2.0")] {
        let frame = format!(r#"{{{}, "{pivot}": {{"x": 0.25, "y": 1}}}}"#, dot(0));
        let sheet = read(format!(r#"{{"frames": [{frame}], "meta": {{"scale": {scale}}}}}"#)).unwrap();
        assert_eq!((sheet.frames()[0].pivot, sheet.frames()[0].scale), (Some(vec2(0.25, 1.0)), 2.0));
    }
}

#[test]
fn related_pages_join_and_animations_span_them() {
    let page = |name: &str, x, other: &str| {
        let meta = format!(r#"{{"image": "sheet.png", "related_multi_packs": ["{other}.json"]}}"#);
        format!(r#"{{"frames": {{"{name}": {{{}}}}}, "animations": {{"go": ["b", "a"]}}, "meta": {meta}}}"#, dot(x))
    };
    let sheet =
        Folder::new().with("a.json", page("a", 0, "b")).with("b.json", page("b", 1, "a")).sheet("a.json").unwrap();
    assert_eq!(names(&sheet), ["a", "b"]);
    assert_eq!(sheet.animations().iter().map(|go| &go.steps[..]).collect::<Vec<_>>(), [[(1, 0.1), (0, 0.1)]]);
}

#[test]
fn several_pages_may_share_one_file() {
    let page = |image: &str| format!(r#"{{"image": "{image}", "frames": [{{"filename": "{image}", {}}}]}}"#, dot(0));
    let json = format!(r#"{{"textures": [{}, {}]}}"#, page("sheet.png"), page("white.png"));
    let sheet =
        Folder::new().with("white.png", png(1, 1, |_, _| [255; 4])).with("a.json", json).sheet("a.json").unwrap();
    assert_eq!(sheet.frames().iter().flat_map(texels).collect::<Vec<_>>(), [coded(0, 0), [255; 4]]);
}

#[test]
fn a_tag_plays_by_its_durations_and_direction() {
    let frames = [0, 1, 2].map(|x| format!(r#"{{{}, "duration": {}}}"#, dot(x), 100 * (x + 1))).join(",");
    let tag = r#"{"name": "sway", "from": 0, "to": 2, "direction": "pingpong_reverse"}"#;
    let folder =
        Folder::new().with("sheet.json", format!(r#"{{"frames": [{frames}], "meta": {{"frameTags": [{tag}]}}}}"#));
    let mut scene =
        folder.scene(r#"(nodes: [(name: "it", sprite: (atlas: "sheet.json", animation: "sway"))])"#).unwrap();
    let id = scene.find("it").unwrap();
    let shown = [(); 10].map(|()| {
        let frame = scene.animate(id).unwrap().frame();
        scene.update(0.1);
        frame
    });
    assert_eq!(shown, [2, 2, 2, 1, 1, 0, 1, 1, 2, 2]);
}

#[test]
fn files_are_read_as_tools_really_save_them() {
    let json = format!(
        "\u{feff}{{\r\n\"frames\": {{\"é\": {{{}}}}}, \"meta\": {{\"image\": \"C:\\\\art\\\\sheet.png\"}}}}",
        dot(3)
    );
    for bytes in [json.encode_utf16().flat_map(u16::to_le_bytes).collect(), json.into_bytes()] {
        let sheet = read(bytes).unwrap();
        assert_eq!((names(&sheet), texels(&sheet.frames()[0])), (vec!["é"], vec![coded(3, 0)]));
    }
}

#[test]
fn faults_are_named_with_their_place() {
    assert_refused(read("{\"frames\": [\n  {\"frame\": 3}]}"), &["sheet.json:2:13", "x, y, w and h"]);
    assert_refused(one_frame(&format!(r#""frame": {}"#, rect(30, 0, 4, 4))), &["\"only\"", "outside its 32x32 image"]);
    assert_refused(one_frame(&format!(r#"{}, "triangles": []"#, dot(0))), &["polygon", "Trim"]);
    assert_refused(one_frame(&format!(r#"{}, "sourceSize": {{"w": 99999, "h": 1}}"#, dot(0))), &["outside the limits"]);
    assert_refused(
        read(format!(r#"{{"frames": {{"run": {{{}}}}}, "animations": {{"go": ["rnu"]}}}}"#, dot(0))),
        &["mean \"run\""],
    );
    assert_refused(read(r#"{"name": "package"}"#), &["not an atlas"]);
}

#[test]
fn formats_that_are_not_read_are_named_with_what_to_export() {
    for (content, advice) in [
        ("8BPS\0\x01", ["Photoshop", "PNG"]),
        (r#"{"identifier": "Crypt", "layerInstances" : []}"#, ["LDtk", "name the project"]),
        ("<?xml version=\"1.0\"?><TextureAtlas/>", ["XML", "JSON (Hash)"]),
    ] {
        assert_refused(read(content), &advice);
        assert_refused(Folder::new().map(content), &advice);
    }
}

/// A sheet whose frames have these names, and whose tags have these names and ends.
fn tagged(names: &[&str], tags: &[(&str, usize, usize)]) -> Folder {
    let frames: Vec<_> = names.iter().zip(0..).map(|(name, x)| format!(r#""{name}": {{{}}}"#, dot(x))).collect();
    let tags: Vec<_> =
        tags.iter().map(|(name, a, b)| format!(r#"{{"name": "{name}", "from": {a}, "to": {b}}}"#)).collect();
    let json = format!(r#"{{"frames": {{{}}}, "meta": {{"frameTags": [{}]}}}}"#, frames.join(","), tags.join(","));
    Folder::new().with("sheet.json", json)
}

/// The colour of each step of an animation.
fn played(folder: &Folder, name: &str) -> Result<Vec<[u8; 4]>> {
    folder.scene(&format!("(nodes: [(sprite: (atlas: \"sheet.json\", animation: {name:?}))])"))?;
    let sheet = folder.sheet("sheet.json")?;
    let steps = &sheet.animations().iter().find(|animation| animation.name == name).unwrap().steps;
    Ok(steps.iter().flat_map(|(frame, _)| texels(&sheet.frames()[*frame])).collect())
}

#[test]
fn a_tag_counts_the_frames_of_its_own_sprite() {
    let two_sprites = ["hero 0.ase", "hero 1.ase", "bat 0.ase", "bat 1.ase"];
    let both = tagged(&two_sprites, &[("walk", 0, 1), ("fly", 0, 1)]);
    assert_eq!(played(&both, "fly"), Ok(vec![coded(2, 0), coded(3, 0)]));
    assert_refused(played(&tagged(&two_sprites, &[("fly", 0, 1)]), "fly"), &["\"fly\"", "several sprites"]);

    let ignoring_empty = tagged(&["a 0.ase", "a 2.ase", "a 3.ase"], &[("blink", 0, 2), ("end", 3, 3)]);
    assert_eq!(played(&ignoring_empty, "blink"), Ok(vec![coded(0, 0), CLEAR, coded(1, 0)]));
    assert_eq!(played(&ignoring_empty, "end"), Ok(vec![coded(2, 0)]));

    let one_tag = tagged(&["a 0.ase", "a 1.ase"], &[("idle", 0, 0), ("walk", 2, 3)]);
    assert_eq!(played(&one_tag, "walk"), Ok(vec![coded(0, 0), coded(1, 0)]));
    assert_refused(played(&one_tag, "idle"), &["export all the frames"]);

    let split = tagged(&["a #run 0.ase", "a #run 1.ase", "a #sit 0.ase"], &[("run", 3, 4), ("sit", 7, 7)]);
    assert_eq!(played(&split, "sit"), Ok(vec![coded(2, 0)]));
}

#[test]
fn a_tag_stops_after_its_repeat_count() {
    let frames = [0, 1, 2].map(|x| format!("{{{}}}", dot(x))).join(",");
    for (direction, repeat, expected) in [
        ("forward", 1, [0, 1, 2, 2, 2, 2, 2, 2]),
        ("reverse", 2, [2, 1, 0, 2, 1, 0, 0, 0]),
        ("pingpong", 1, [0, 1, 2, 2, 2, 2, 2, 2]),
        ("pingpong", 2, [0, 1, 2, 1, 0, 0, 0, 0]),
    ] {
        let tag = format!(r#"{{"name": "t", "from": 0, "to": 2, "direction": "{direction}", "repeat": "{repeat}"}}"#);
        let json = format!(r#"{{"frames": [{frames}], "meta": {{"frameTags": [{tag}]}}}}"#);
        let ron = r#"(nodes: [(name: "it", sprite: (atlas: "sheet.json", animation: "t"))])"#;
        let mut scene = Folder::new().with("sheet.json", json).scene(ron).unwrap();
        let id = scene.find("it").unwrap();
        assert!(!scene.animate(id).unwrap().finished());
        let shown = [(); 8].map(|()| {
            let frame = scene.animate(id).unwrap().frame();
            scene.update(0.1);
            frame
        });
        assert_eq!((shown, scene.animate(id).unwrap().finished()), (expected, true), "{direction} {repeat}");
    }
}

#[test]
fn an_image_that_is_not_where_the_json_says_is_looked_for_beside_it() {
    for (written, real) in [("art/page.png", "art/page.png"), ("old name.png", "art/door.png")] {
        let json = format!(r#"{{"frames": [{{{}}}], "meta": {{"image": "{written}"}}}}"#, dot(0));
        let folder = Folder::new().with("art/door.json", json);
        assert_refused(folder.sheet("art/door.json"), &[written]);
        let sheet = folder.with(real, png(1, 1, |_, _| [255; 4])).sheet("art/door.json").unwrap();
        assert_eq!(texels(&sheet.frames()[0]), [[255; 4]]);
    }
}

#[test]
fn a_jpeg_of_any_color_type_is_turned_as_its_exif_says() {
    use jpeg_encoder::{ColorType, Encoder};
    // One entry: orientation 6, a quarter turn clockwise.
    const EXIF: &[u8] = b"Exif\0\0MM\0*\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0\x06\0\0\0\0\0\0";
    let cases: [(_, &[u8], &[u8], _); 3] = [
        (ColorType::Luma, &[90], &[255], [90, 90, 90, 255]),
        (ColorType::Rgb, &[255, 0, 0], &[255; 3], [255, 0, 0, 255]),
        (ColorType::Cmyk, &[0, 255, 255, 0], &[0; 4], [255, 0, 0, 255]),
    ];
    for (color_type, left, white, expected_top) in cases {
        for progressive in [false, true] {
            let mut jpeg = Vec::new();
            let mut encoder = Encoder::new(&mut jpeg, 100);
            encoder.set_progressive(progressive);
            encoder.add_app_segment(1, EXIF.into()).unwrap();
            encoder.encode(&[left.repeat(16), white.repeat(16)].concat().repeat(16), 32, 16, color_type).unwrap();
            let image = limn2d::Image::from_bytes(&jpeg).unwrap();
            assert_eq!((image.width(), image.height()), (16, 32));
            for (found, expected) in [(image.pixel(8, 4), expected_top), (image.pixel(8, 28), [255; 4])] {
                let is_near = found.iter().zip(expected).all(|(a, b)| a.abs_diff(b) <= 3);
                assert!(is_near, "{found:?} is not {expected:?}, in {color_type:?}");
            }
        }
    }
}

#[test]
fn a_jpeg_may_have_data_after_its_end() {
    let mut jpeg = Vec::new();
    jpeg_encoder::Encoder::new(&mut jpeg, 75).encode(&[200; 64], 8, 8, jpeg_encoder::ColorType::Luma).unwrap();
    let with_video = [&jpeg[..], b"ftyp\xFF\xD9\xFF\xDA"].concat();
    assert!(limn2d::Image::from_bytes(&with_video).unwrap().pixel(3, 3)[0].abs_diff(200) <= 1);
    assert_refused(limn2d::Image::from_bytes(&jpeg[..jpeg.len() - 3]), &["cut short"]);
}
