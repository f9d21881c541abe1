//! Materials from Rust: one drains the colour from the oak, and one ripples the picture round the pointer.

use limn2d::macroquad::prelude::*;
use limn2d::{Effect, Material, Result, Stage};

const DRAIN: &str = "#version 100
precision mediump float;
varying vec2 uv;
varying vec4 color;
uniform sampler2D Texture;
uniform float Time;
void main() {
    vec4 art = texture2D(Texture, uv);
    float drained = smoothstep(-0.1, 0.1, sin(uv.y * 8.0 + Time * 2.0));
    gl_FragColor = vec4(mix(art.rgb, vec3(art.g * 1.5), drained), art.a) * color;
}";

const RIPPLE: &str = "#version 100
precision highp float;
varying vec2 uv;
uniform sampler2D Texture;
uniform float Time;
uniform vec2 Centre;
void main() {
    vec2 away = uv - Centre;
    float wave = sin(length(away) * 90.0 - Time * 8.0) * (1.0 - smoothstep(0.0, 0.25, length(away)));
    gl_FragColor = texture2D(Texture, uv + away * wave * 0.1);
}";

fn main() {
    limn2d::run("Materials", (960, 540), show());
}

async fn show() -> Result<()> {
    let mut stage = Stage::load("scenes/forest.ron").await?;
    if let Some(oak) = &mut stage.scene.node_mut("oak")?.sprite {
        oak.material = Some(Material::new("drain", DRAIN)?);
    }
    stage.scene.camera_mut("main")?.effects.push(Effect::Shader(Material::new("ripple", RIPPLE)?));
    loop {
        for ripple in stage.scene.camera_mut("main")?.materials_mut() {
            ripple.set("Centre", mouse_position_local() / 2.0 + 0.5)?;
        }
        stage.update(get_frame_time());
        stage.draw();
        next_frame().await;
    }
}
