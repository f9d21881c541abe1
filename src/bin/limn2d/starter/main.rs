//! Walk with the arrow keys, or click where to go, and pick all the mushrooms.
//! Save scenes/main.ron while the game runs, and the change shows at once.

// On Windows, a release build opens no console beside its window.
#![cfg_attr(not(debug_assertions), windows_subsystem = "windows")]

use limn2d::macroquad::prelude::*;
use limn2d::{NodeId, Result, Scene, Stage, key_axis};

const SCENE: &str = "scenes/main.ron";
/// World units a second.
const SPEED: f32 = 160.0;
const REACH: f32 = 20.0;

fn main() {
    limn2d::run(env!("CARGO_PKG_NAME"), (960, 540), play());
}

async fn play() -> Result<()> {
    #[cfg(not(feature = "embed"))]
    let mut stage = Stage::load(SCENE).await?;
    #[cfg(feature = "embed")]
    let mut stage = Stage::new(Scene::read(SCENE, &mut limn2d::embed!("scenes", "assets"))?);

    let mut hero = stage.scene.find("hero")?;
    let mut goal = stage.scene[hero].position;
    loop {
        if stage.reload_if_changed() {
            hero = stage.scene.find("hero")?;
            goal = stage.scene[hero].position;
        }
        let seconds = get_frame_time().min(0.1);
        let stride = SPEED * seconds;
        if is_mouse_button_pressed(MouseButton::Left) {
            goal = stage.screen_to_world("main", mouse_position())?;
        }
        if let Some(heading) = arrows().try_normalize() {
            goal = stage.scene[hero].position + heading * stride;
        }
        goal = goal.clamp(Vec2::ZERO, stage.scene.size);
        walk(&mut stage.scene, hero, goal, stride)?;
        pick_mushrooms(&mut stage.scene, hero)?;

        stage.update(seconds);
        stage.draw();
        next_frame().await;
    }
}

fn arrows() -> Vec2 {
    vec2(
        key_axis(KeyCode::Left, KeyCode::Right),
        key_axis(KeyCode::Up, KeyCode::Down),
    )
}

fn walk(scene: &mut Scene, hero: NodeId, goal: Vec2, stride: f32) -> Result<()> {
    let step = (goal - scene[hero].position).clamp_length_max(stride);
    scene[hero].position += step;
    let animation = if step.length() < 0.01 {
        "idle_down"
    } else if step.x.abs() >= step.y.abs() {
        scene[hero].scale.x = step.x.signum();
        "walk_side"
    } else if step.y < 0.0 {
        "walk_up"
    } else {
        "walk_down"
    };
    scene.animate(hero)?.play(animation)
}

fn pick_mushrooms(scene: &mut Scene, hero: NodeId) -> Result<()> {
    for mushroom in scene.tagged("mushroom") {
        if scene[mushroom].position.distance(scene[hero].position) < REACH {
            scene.despawn(mushroom);
            let score = scene.find("score")?;
            match scene.tagged("mushroom").len() {
                0 => scene[score].set_text("You found them all!"),
                left => scene[score].set_text(format!("{left} to go")),
            }
        }
    }
    Ok(())
}
