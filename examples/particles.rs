//! Particles: a steady fountain, a comet on the pointer, and a burst wherever you click.

use limn2d::macroquad::prelude::*;
use limn2d::{Blend, Image, Node, Particles, Result, Scene, Space, Stage, Trail};

fn main() {
    limn2d::run("Particles", (960, 540), show());
}

async fn show() -> Result<()> {
    let spark = Particles {
        image: Some(Image::load("assets/forest/firefly.png").await?),
        lifetime: (1.0, 2.0),
        gravity: vec2(0.0, 320.0),
        scale: (0.3, 0.9),
        blend: Blend::Add,
        ..Particles::default()
    };
    let fountain = Particles {
        count: 600,
        speed: (380.0, 520.0),
        angle: (255.0, 285.0),
        tint: SKYBLUE,
        end_tint: Some(VIOLET),
        ..spark.clone()
    };
    let dust = Particles { space: Space::World, rate: Some(120.0), tint: ORANGE, ..spark.clone() };
    let mut burst =
        Particles { burst: true, count: 150, speed: (30.0, 260.0), tint: GOLD, end_tint: Some(RED), ..spark };

    let mut stage = Stage::new(Scene::default());
    stage.scene.spawn(Node::new(fountain).at(480.0, 520.0));
    let comet = stage.scene.spawn(Node::new(dust).with(Trail { width: 24.0, color: ORANGE, ..Trail::default() }));
    loop {
        let position = stage.screen_to_world("main", mouse_position())?;
        stage.scene[comet].position = position;
        if is_mouse_button_pressed(MouseButton::Left) {
            burst.seed += 1;
            let id = stage.scene.spawn(Node { position, ..Node::new(burst.clone()) });
            stage.scene.despawn_after(id, burst.lifetime.1);
        }
        stage.update(get_frame_time());
        stage.draw();
        next_frame().await;
    }
}
