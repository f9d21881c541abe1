//! Users' shaders, and cameras that draw to targets.

use fastrand::Rng;
use limn2d::macroquad::prelude::{IVec2, Vec2, ivec2};
use limn2d::{Art, Camera, Effect, Error, Headless, Image, Input, Layers, Material, Node, Region, Scene, Sprite};

use crate::oracle::{BACKGROUND, assert_matches, at, color, image, node, over, plain_scene, random_art, render};

fn material(declarations: &str, expression: &str) -> Material {
    let head =
        "#version 100\nprecision highp float;\nvarying vec2 uv;\nvarying vec4 color;\nuniform sampler2D Texture;\n";
    Material::new("test.frag", &format!("{head}{declarations}\nvoid main() {{\n    gl_FragColor = {expression};\n}}\n"))
        .unwrap()
}

fn shaded(art: impl Into<Art>, material: &Material) -> Sprite {
    Sprite { material: Some(material.clone()), anchor: Some(Vec2::ZERO), ..Sprite::new(art) }
}

fn art() -> Image {
    random_art(&mut Rng::with_seed(1), ivec2(32, 16))
}

#[test]
fn a_shader_reads_and_writes_straight_alpha() {
    let (gl, art, mut scene) = (&mut Headless::new().unwrap(), art(), plain_scene(ivec2(32, 16)));
    let invert = material("", "vec4(1.0 - texture2D(Texture, uv).rgb, texture2D(Texture, uv).a) * color");
    scene.spawn(Node { opacity: 0.5, ..Node::new(shaded(art.clone(), &invert)) });
    assert_matches("invert", &render(gl, &scene), 2, 0, |p| {
        let [r, g, b, a] = at(&art, p);
        Some(over([!r, !g, !b, a / 2], BACKGROUND))
    });
}

#[test]
fn uv_runs_over_the_whole_file_and_time_and_texel_size_are_supplied() {
    let (gl, mut scene) = (&mut Headless::new().unwrap(), plain_scene(ivec2(8, 8)));
    let show =
        material("uniform vec2 TexelSize; uniform float Time;", "vec4(floor(uv / TexelSize) / 255.0, Time, 1.0)");
    scene.spawn(Sprite { region: Some(Region::new(20, 5, 8, 8)), ..shaded(art(), &show) });
    scene.update(0.2);
    assert_matches("uv", &render(gl, &scene), 0, 0, |p| Some([20 + p.x as u8, 5 + p.y as u8, 51, 255]));
}

#[test]
fn a_hundred_materials_each_keep_their_own_uniforms_and_textures() {
    let (gl, mut scene) = (&mut Headless::new().unwrap(), plain_scene(ivec2(100, 1)));
    let dot = image(IVec2::ONE, |_| [255; 4]);
    let shaders = (0..40).map(|i| {
        material(
            "uniform int Red; uniform sampler2D Extra;",
            &format!("vec4(float(Red) / 255.0, texture2D(Extra, uv).g, {i}.0 / 255.0, 1.0)"),
        )
    });
    for (x, mut own) in (0..100).zip(shaders.collect::<Vec<_>>().into_iter().cycle()) {
        own.set("Red", x).unwrap();
        own.set_texture("Extra", Input::Image(image(IVec2::ONE, |_| [0, 2 * x as u8, 0, 255]))).unwrap();
        scene.spawn(Node::new(shaded(dot.clone(), &own)).at(x as f32, 0.0));
    }
    assert_matches("hundred", &render(gl, &scene), 0, 0, |p| Some([p.x as u8, 2 * p.x as u8, p.x as u8 % 40, 255]));
}

#[test]
fn a_compile_error_names_the_users_file_and_line() {
    let mut scene = plain_scene(ivec2(8, 8));
    scene.cameras[0].effects.push(Effect::Shader(material("", "missing")));
    let Err(Error::Invalid(errors)) = Headless::new().unwrap().check(&scene) else { panic!("it compiled") };
    assert_eq!((errors[0].location.file.to_str(), errors[0].location.line), (Some("test.frag"), 8));
    assert!(errors[0].message.contains("missing"));
}

#[test]
fn shader_effects_run_in_order_on_an_upright_picture() {
    let (gl, art, mut scene) = (&mut Headless::new().unwrap(), art(), plain_scene(ivec2(32, 16)));
    scene.spawn(node(&art, IVec2::ZERO));
    let effects = [
        "texture2D(Texture, uv).gbra",
        "texture2D(Texture, vec2(uv.x, min(uv.y, 7.5 / 16.0)))",
        "texture2D(Texture, uv).grba",
    ];
    scene.cameras[0].effects.extend(effects.map(|expression| Effect::Shader(material("", expression))));
    assert_matches("effects", &render(gl, &scene), 2, 0, |p| {
        let [r, g, b, a] = over(at(&art, ivec2(p.x, p.y.min(7))), BACKGROUND);
        Some([b, g, r, a])
    });
}

/// A camera that draws what is on a new layer to a target of the same name.
fn add_target(scene: &mut Scene, name: &str) -> Layers {
    let (layer, mut camera) = (scene.add_layer(name).unwrap(), Camera::new(name, scene.size / 2.0));
    (camera.layers, camera.target) = (layer, Some(name.to_owned()));
    scene.cameras[0].layers -= layer;
    scene.cameras.push(camera);
    layer
}

#[test]
fn targets_are_drawn_before_their_users_and_skip_themselves() {
    let (gl, art, mut scene) = (&mut Headless::new().unwrap(), art(), plain_scene(ivec2(32, 16)));
    let [outer, inner] = ["outer", "inner"].map(|name| add_target(&mut scene, name));
    let show = |name: &str, layers| Node {
        layers: Some(layers),
        ..Node::new(Sprite::new(Art::Target(name.into()))).at(16.0, 8.0)
    };
    scene.spawn(Node { layers: Some(inner), ..node(&art, IVec2::ZERO) });
    scene.spawn(show("inner", inner | outer));
    scene.spawn(show("outer", Layers::DEFAULT));
    for _ in 0..2 {
        assert_matches("chain", &render(gl, &scene), 2, 0, |p| Some(over(at(&art, p), BACKGROUND)));
    }
}

#[test]
fn a_target_grows_with_the_window() {
    let (gl, mut scene) = (&mut Headless::new().unwrap(), plain_scene(ivec2(8, 8)));
    add_target(&mut scene, "view");
    scene.cameras[1].clear = Some(color([0, 200, 0, 255]));
    let measure =
        material("uniform vec2 TexelSize;", "vec4(1.0 / TexelSize.x / 255.0, texture2D(Texture, uv).g, 0.0, 1.0)");
    scene.spawn(shaded(Art::Target("view".into()), &measure));
    for side in [8, 40, 16] {
        assert_matches("resize", &gl.render(&scene, side, side).unwrap(), 0, 0, |_| Some([side as u8, 200, 0, 255]));
    }
}

#[test]
fn a_uniform_that_both_branches_of_an_if_declare_takes_its_value() {
    let (gl, mut scene) = (&mut Headless::new().unwrap(), plain_scene(ivec2(8, 8)));
    let either = "#ifdef GL_ES\nuniform mediump float Red;\n#else\nuniform float Red;\n#endif";
    let mut red = material(either, "vec4(Red, 0.0, 0.0, 1.0)");
    red.set("Red", 1.0).unwrap();
    scene.cameras[0].effects.push(Effect::Shader(red));
    assert_matches("either", &render(gl, &scene), 0, 0, |_| Some([255, 0, 0, 255]));
}

#[test]
fn a_uniform_that_cannot_be_set_is_refused_with_its_line() {
    for (line, cause) in [
        ("uniform float A, B[2]; uniform highp mat4 Model;", "1:24: error: uniform Model is a mat4"),
        ("uniform vec4 Many[99999999999];", "1:1: error: the limit is 4096 uniforms"),
    ] {
        let message = Material::new("test.frag", &format!("{line}\nvoid main() {{}}")).unwrap_err().to_string();
        assert!(message.contains(cause) && message.contains(line), "{message}");
    }
}

#[test]
fn targets_that_would_fill_the_memory_are_refused() {
    let mut scene = plain_scene(ivec2(8, 8));
    scene.cameras.resize(200, scene.cameras[0].clone());
    scene.cameras.iter_mut().zip(0..).skip(1).for_each(|(camera, n)| camera.target = Some(format!("target {n}")));
    let shown = scene.add_layer("SHOWN").unwrap();
    for index in 1..200 {
        scene.cameras[index].layers -= shown;
        let target = limn2d::Sprite::new(limn2d::Art::Target(format!("target {index}").into()));
        scene.spawn(limn2d::Node { layers: Some(shown), ..limn2d::Node::new(target) });
    }
    let mut gl = Headless::new().unwrap();
    assert!(gl.draw(&scene, 2048, 2048).unwrap_err().to_string().contains("the limit of 512 megapixels"));
    assert_matches("small targets", &render(&mut gl, &scene), 0, 0, |_| Some(BACKGROUND));
}
