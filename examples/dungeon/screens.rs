//! Shows the game's state in the nodes of screens.ron.

use limn2d::macroquad::prelude::*;
use limn2d::{Blur, Effect, Result, Scene, Tween, Ui};

use crate::level::Hero;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Page {
    Title,
    Options,
    Pause,
    Dialogue,
    Ending,
}

/// Shows one page or none. Behind any but the title, the world stops.
pub fn show_page(scene: &mut Scene, ui: &mut Ui, page: Option<Page>) -> Result<()> {
    let shown = page.map(|page| scene.find(&format!("{page:?}"))).transpose()?;
    for id in scene.tagged("page") {
        scene[id].visible = Some(id) == shown;
    }
    if let Some(shown) = shown {
        ui.focus(scene, shown);
    }
    match page {
        None | Some(Page::Title) => scene.resume(),
        Some(_) => scene.pause(scene.find("screens")?),
    }
    let radius = if matches!(page, Some(Page::Options | Page::Pause | Page::Ending)) { 5.0 } else { 0.0 };
    scene.camera_mut("world")?.tween_effect(Effect::Blur(Blur { radius }), Tween::over(0.2))
}

pub fn show_hud(scene: &mut Scene, hero: &Hero) -> Result<()> {
    for (heart, number) in Vec::from_iter(scene.children(scene.find("hearts")?)).into_iter().zip(1..) {
        scene.animate(heart)?.show(usize::from(number > hero.health))?;
    }
    scene.node_mut("gold")?.set_text(hero.gold.to_string());
    Ok(())
}

pub fn show_bag(scene: &mut Scene, hero: &Hero) -> Result<()> {
    let bag = scene.find("bag")?;
    for slot in Vec::from_iter(scene.children(bag)) {
        scene.despawn(slot);
    }
    for (prefab, count) in [("potion slot", hero.potions), ("key slot", hero.keys)] {
        for _ in 0..count {
            scene.spawn_prefab(prefab, bag, Vec2::ZERO)?;
        }
    }
    let hint = if hero.potions + hero.keys == 0 { "Your bag is empty" } else { "Your bag" };
    scene.node_mut("bag hint")?.set_text(hint);
    Ok(())
}
