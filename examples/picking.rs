//! Picking by alpha, and box selection. Point at a tree, or drag a box round several.

use limn2d::macroquad::prelude::*;
use limn2d::{Image, Node, Result, Scene, Sprite, Stage};

fn main() {
    limn2d::run("Picking", (960, 540), show());
}

async fn show() -> Result<()> {
    let mut scene = Scene::default();
    scene.camera_mut("main")?.clear = Some(Color::from_hex(0x74ad62));
    let wood = scene.spawn(Node { y_sort: true, ..Node::default() });
    for kind in ["oak", "maple", "pine"] {
        let image = Image::load(format!("assets/woodland/{kind}.png")).await?;
        for _ in 0..6 {
            let tree = Node::new(Sprite::new(image.clone()));
            scene.spawn_in(wood, tree.at(rand::gen_range(80.0, 880.0), rand::gen_range(100.0, 440.0)))?;
        }
    }
    let trees: Vec<_> = scene.children(wood).collect();

    let mut stage = Stage::new(scene);
    let (mut corner, mut selected) = (Vec2::ZERO, Vec::new());
    loop {
        let pointer = Vec2::from(mouse_position());
        if is_mouse_button_pressed(MouseButton::Left) {
            corner = pointer;
        }
        let dragged = Rect::new(corner.x, corner.y, pointer.x - corner.x, pointer.y - corner.y);
        if is_mouse_button_down(MouseButton::Left) {
            selected = stage.screen().pick_box(dragged);
        }
        for &tree in &trees {
            stage.scene[tree].outline = selected.contains(&tree).then(Box::default);
        }
        if let Some(tree) = stage.pick(pointer) {
            stage.scene[tree].set_outline(GOLD, 4.0);
        }

        stage.draw();
        if is_mouse_button_down(MouseButton::Left) {
            draw_rectangle(dragged.x, dragged.y, dragged.w, dragged.h, WHITE.with_alpha(0.25));
        }
        next_frame().await;
    }
}
