//! Screens: a title menu, options, a pinned HUD, a scrolling bag and a dialogue, by mouse, touch, keys or gamepad.

use limn2d::macroquad::prelude::*;
use limn2d::{Blur, Controls, Effect, Grade, Result, Scene, Span, Stage, Transition, Tween, Ui};

/// Each speech has a phrase in the middle to pick out.
const SPEECHES: [[&str; 3]; 3] = [
    ["You look worn out. There are ", "mushrooms", " in your bag, and each one does you a little good."],
    ["The owl says that the road is clear as far as ", "the old mill", ", so we can leave at first light."],
    ["Sleep now. I will keep ", "the first watch", ", and wake you when the moon is over the pines."],
];

fn main() {
    limn2d::run("Screens", (960, 540), play());
}

async fn play() -> Result<()> {
    let mut stage = Stage::load("scenes/screens/title.ron").await?;
    let (mut controls, mut ui) = (Controls::default(), Ui::default());
    let grade = title(&mut stage, &mut controls, &mut ui).await?;
    stage.go_to("scenes/screens/camp.ron", Transition::wipe(Color::from_hex(0x121930), 0.8, vec2(3.0, 1.0))).await?;
    set_grade(&mut stage.scene, grade)?;
    camp(&mut stage, &mut controls, &mut ui).await
}

/// Draws a frame, and takes the input for the next. Gives the name of what was pressed, or else "".
async fn frame(stage: &mut Stage, controls: &mut Controls, ui: &mut Ui) -> Result<String> {
    stage.reload_if_changed();
    stage.update(get_frame_time());
    stage.draw();
    next_frame().await;
    controls.poll(&stage.scene);
    ui.poll(&mut stage.scene, controls)?;
    Ok(ui.pressed().and_then(|id| stage.scene.name(id)).unwrap_or_default().to_owned())
}

/// Runs until the player starts a game, and gives the look that they chose.
async fn title(stage: &mut Stage, controls: &mut Controls, ui: &mut Ui) -> Result<Grade> {
    let (menu, options) = (stage.scene.find("menu")?, stage.scene.find("options")?);
    ui.focus(&mut stage.scene, menu);
    loop {
        let pressed = frame(stage, controls, ui).await?;
        let scene = &mut stage.scene;
        if ui.changed().is_some() {
            set_grade(scene, chosen_grade(scene)?)?;
        }
        let page = match pressed.as_str() {
            "play" => return chosen_grade(scene),
            "open options" => options,
            "back" => menu,
            _ if controls.pressed("menu back")? => menu,
            _ => continue,
        };
        scene[menu].visible = page == menu;
        scene[options].visible = page == options;
        ui.focus(scene, page);
    }
}

fn chosen_grade(scene: &Scene) -> Result<Grade> {
    let value = |name| scene.find(name).map(|id| scene.widget(id).map_or(0.0, |widget| widget.value));
    Ok(Grade { brightness: 0.5 + value("brightness")?, vignette: 0.6 * value("vignette")?, ..Grade::default() })
}

fn set_grade(scene: &mut Scene, grade: Grade) -> Result<()> {
    scene.camera_mut("world")?.tween_effect(Effect::Grade(grade), Tween::over(0.2))
}

async fn camp(stage: &mut Stage, controls: &mut Controls, ui: &mut Ui) -> Result<()> {
    let scene = &mut stage.scene;
    let (slots, words, health) = (scene.find("slots")?, scene.find("words")?, scene.find("health")?);
    for number in 1..=40 {
        let slot = scene.spawn_prefab("slot", slots, Vec2::ZERO)?;
        let count = scene.find_in(slot, "count")?;
        scene[count].set_text(format!("No. {number}"));
    }
    let mut speeches = SPEECHES.into_iter().cycle();
    say(scene, speeches.next().unwrap_or_default())?;
    show_bag(scene, ui, false)?;
    loop {
        let pressed = frame(stage, controls, ui).await?;
        let scene = &mut stage.scene;
        match pressed.as_str() {
            "dialogue" if scene.is_tweening(words) => scene.type_text(words, f32::INFINITY)?,
            "dialogue" => say(scene, speeches.next().unwrap_or_default())?,
            "open bag" | "close" => show_bag(scene, ui, pressed == "open bag")?,
            _ if controls.pressed("menu back")? => show_bag(scene, ui, !scene.is_paused())?,
            _ => {}
        }
        if let Some(slot) = ui.pressed().filter(|&id| scene.has_tag(id, "slot")) {
            let bar = scene.widget_mut(health)?;
            bar.value = (bar.value + 0.1).min(1.0);
            let icon = scene.find_in(slot, "icon")?;
            scene.tween(icon, Tween::over(0.2).opacity(0.0))?;
            scene.tags_mut(slot)?.clear();
        }
    }
}

fn say(scene: &mut Scene, [before, phrase, after]: [&str; 3]) -> Result<()> {
    let words = scene.find("words")?;
    let spans = [Span::new(before), Span::new(phrase).color(Color::from_hex(0x8fe3b0)), Span::new(after)];
    scene[words].text.get_or_insert_default().spans = spans.into();
    scene.type_text(words, 40.0)
}

/// While the bag is open the world is paused and blurred, and only the bag takes input.
fn show_bag(scene: &mut Scene, ui: &mut Ui, is_open: bool) -> Result<()> {
    let (bag, dialogue) = (scene.find("bag")?, scene.find("dialogue")?);
    scene[bag].visible = is_open;
    scene[dialogue].visible = !is_open;
    if is_open {
        scene.pause(scene.find("screens")?);
    } else {
        scene.resume();
    }
    ui.scope = is_open.then_some(bag);
    ui.focus(scene, if is_open { bag } else { dialogue });
    let blur = Blur { radius: if is_open { 6.0 } else { 0.0 } };
    scene.camera_mut("world")?.tween_effect(Effect::Blur(blur), Tween::over(0.25))
}
