//! Tweens: a row for each of several easings. Click a dot to tween its scale, tint and outline too.

use limn2d::macroquad::prelude::*;
use limn2d::{Ease, Node, Repeat, Result, Scene, Shape, Stage, Text, Tween};

const EASINGS: [Ease; 6] =
    [Ease::Linear, Ease::SineInOut, Ease::CubicIn, Ease::BackOut, Ease::ElasticOut, Ease::BounceOut];

fn main() {
    limn2d::run("Tweens", (960, 540), show());
}

async fn show() -> Result<()> {
    let mut scene = Scene::default();
    scene.camera_mut("main")?.clear = Some(Color::from_hex(0x1d2440));
    for (row, ease) in EASINGS.into_iter().enumerate() {
        let y = 70.0 + 80.0 * row as f32;
        scene.spawn(Node::new(Text::new(format!("{ease:?}"), 22.0, WHITE)).at(120.0, y));
        scene.spawn(Shape::line(&[vec2(260.0, y), vec2(740.0, y)], 2.0, GRAY));
        let dot = scene.spawn(Node::new(Shape::circle(20.0, SKYBLUE)).at(260.0, y));
        scene.tags_mut(dot)?.push("dot".to_owned());
        scene.tween(dot, Tween::over(2.5).position(vec2(740.0, y)).ease(ease).repeat(Repeat::PingPong))?;
    }

    let mut stage = Stage::new(scene);
    loop {
        if is_mouse_button_pressed(MouseButton::Left)
            && let Some(dot) = stage.screen().pick_tagged(mouse_position(), "dot")
        {
            stage.scene.tween(dot, Tween::over(0.3).scale(Vec2::splat(1.6)).tint(GOLD).outline(WHITE, 6.0))?;
            stage.scene.tween(dot, Tween::over(0.6).scale(Vec2::ONE).tint(SKYBLUE).outline(WHITE, 0.0).after(0.5))?;
        }
        stage.update(get_frame_time());
        stage.draw();
        next_frame().await;
    }
}
