//! `limn2d SCENE`: the scene in a window.

use std::io::Write;
use std::path::Path;

use limn2d::macroquad::prelude::{KeyCode, get_frame_time, is_key_pressed, next_frame};
use limn2d::{Files, Inspector, Scene, Stage};

use crate::arguments::Size;
use crate::navigation::Navigation;
use crate::render::Render;
use crate::{Result, hover, tell, window};

pub fn run(path: &Path) -> Result {
    let (scene, warnings) = Scene::read_with_warnings(path, &mut Files::default())?;
    warnings.iter().for_each(|warning| tell(format_args!("{warning}\n")));
    let title = format!("{} - limn2d", path.file_name().unwrap_or_default().display());
    window::open(&title, Size::of(&scene), show(scene)).or_else(|cause| {
        tell(format_args!("{cause}, so the scene is rendered to a file"));
        render_to_a_new_file(path)
    })
}

async fn show(scene: Scene) -> Result {
    let mut stage = Stage::new(Scene::default());
    stage.check(&scene)?;
    stage.scene = scene;
    let (mut navigation, mut inspector) = (Navigation::default(), Inspector::default());
    while !is_key_pressed(KeyCode::Escape) || inspector.wants_keyboard() {
        stage.reload_if_changed();
        stage.update(get_frame_time());
        if !inspector.wants_mouse() {
            navigation.update(&mut stage);
        }
        if inspector.open {
            inspector.draw(&mut stage);
        } else {
            hover::with_outline(&mut stage, |stage| inspector.draw(stage));
        }
        next_frame().await;
    }
    Ok(())
}

fn render_to_a_new_file(scene: &Path) -> Result {
    let file = tempfile::Builder::new().prefix("limn2d-").suffix(".png").tempfile()?.into_temp_path();
    Render::still(scene, &file).run()?;
    Ok(writeln!(std::io::stdout(), "{}", file.keep()?.display())?)
}
