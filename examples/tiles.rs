//! A tile layer made in code. Drag to paint paths.

use limn2d::macroquad::prelude::*;
use limn2d::{Result, Scene, Stage, Tile, TileLayer, Tileset};

/// The tile that is all grass. Add a bit for each corner that lies on a path.
const PATHS: u32 = 16;
const CORNERS: [IVec2; 4] = [ivec2(0, 0), ivec2(1, 0), ivec2(0, 1), ivec2(1, 1)];

fn main() {
    limn2d::run("Tiles", (960, 540), show());
}

async fn show() -> Result<()> {
    let mut meadow = TileLayer::new(&Tileset::load("assets/woodland/tiles.tsx").await?);
    for cell in (0..17).flat_map(|y| (0..30).map(move |x| ivec2(x, y))) {
        meadow.set(cell, Tile::new(rand::gen_range(0_u32, 40).saturating_sub(24)))?;
    }
    let mut stage = Stage::new(Scene::default());
    let meadow = stage.scene.spawn(meadow);
    let mut trodden = std::collections::HashSet::new();
    loop {
        if is_mouse_button_down(MouseButton::Left) {
            // The cell whose top left corner is nearest the pointer.
            let corner = stage.scene.cell_at(meadow, stage.screen_to_world("main", mouse_position())? + 16.0)?;
            trodden.insert(corner);
            for cell in CORNERS.map(|offset| corner - offset) {
                let bits = (0..4).map(|bit| u32::from(trodden.contains(&(cell + CORNERS[bit]))) << bit);
                stage.scene.tiles_mut(meadow)?.set(cell, Tile::new(PATHS + bits.sum::<u32>()))?;
            }
        }
        stage.draw();
        next_frame().await;
    }
}
