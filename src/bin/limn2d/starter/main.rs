//! Walk by keys, gamepad or touch, or click where to go, and pick all the mushrooms.
//! Save scenes/main.ron while the game runs, and the change shows at once. F1 opens the inspector.

// On Windows, a release build opens no console beside its window.
#![cfg_attr(not(debug_assertions), windows_subsystem = "windows")]

use limn2d::macroquad::prelude::*;
use limn2d::{Audio, Controls, FixedStep, Result, Scene, Stage, Store};

const NAME: &str = env!("CARGO_PKG_NAME");
const SCENE: &str = "scenes/main.ron";
/// World units a second.
const SPEED: f32 = 160.0;
/// The room that the hero needs to get by.
const CLEARANCE: f32 = 12.0;

fn main() {
    limn2d::run(NAME, (960, 540), play());
}

async fn play() -> Result<()> {
    #[cfg(not(feature = "embed"))]
    let mut stage = Stage::load(SCENE).await?;
    #[cfg(feature = "embed")]
    let mut stage = Stage::new(Scene::read(SCENE, &mut limn2d::embed!("scenes", "assets"))?);

    let mut controls = Controls::default();
    let mut clock = FixedStep::default();
    let mut audio = Audio::open();
    let store = Store::open(NAME)?;
    #[cfg(not(target_arch = "wasm32"))]
    let mut inspector = limn2d::Inspector::default();
    let mut route = Vec::new();
    loop {
        stage.reload_if_changed();
        let pointer = stage.screen_to_world("main", mouse_position())?;
        clock.run(&mut stage.scene, get_frame_time(), |scene, seconds| {
            controls.poll(scene);
            if controls.pressed("click")? {
                let path = scene.path(scene.node("hero")?.position, pointer, CLEARANCE);
                route = path.unwrap_or_default();
            }
            walk(scene, controls.vector("walk")?, &mut route, SPEED * seconds)?;
            pick_mushrooms(scene, &store)
        })?;
        stage.update(get_frame_time());
        audio.update(&mut stage.scene);
        #[cfg(not(target_arch = "wasm32"))]
        inspector.draw(&mut stage);
        #[cfg(target_arch = "wasm32")]
        stage.draw();
        controls.draw();
        next_frame().await;
    }
}

/// Goes where the player steers, or else along the route to the last click.
fn walk(scene: &mut Scene, heading: Vec2, route: &mut Vec<Vec2>, stride: f32) -> Result<()> {
    let hero = scene.find("hero")?;
    let here = scene[hero].position;
    route.retain(|corner| heading == Vec2::ZERO && corner.distance(here) > 1.0);
    let step = match route.first() {
        Some(&corner) => (corner - here).clamp_length_max(stride),
        None => heading * stride,
    };
    scene.move_and_slide(hero, step)?;
    let animation = if step == Vec2::ZERO {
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

fn pick_mushrooms(scene: &mut Scene, store: &Store) -> Result<()> {
    let hero = scene.find("hero")?;
    for crossing in scene.sense() {
        if crossing.body == hero && scene.has_tag(crossing.sensor, "mushroom") {
            scene.play_at("pick", crossing.sensor)?;
            scene.despawn(crossing.sensor);
            let news = match scene.tagged("mushroom").len() {
                0 => format!("You found them all! Wins so far: {}", count_win(store)),
                left => format!("{left} to go"),
            };
            scene.node_mut("score")?.set_text(news);
        }
    }
    Ok(())
}

/// A save that cannot be read or written is no reason to stop the game.
fn count_win(store: &Store) -> u32 {
    let wins = store.load("wins").ok().flatten().unwrap_or(0) + 1;
    if let Err(error) = store.save("wins", &wins) {
        warn!("{}", error);
    }
    wins
}
