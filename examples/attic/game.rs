//! The rules. They need no window.

use limn2d::macroquad::prelude::*;
use limn2d::{Controls, Ease, NodeId, Result, Scene, Tween};
use serde::Deserialize;

pub const CANDLE_SECONDS: f32 = 120.0;
const SLOT_PITCH: f32 = 72.0;
const ICON_SIZE: f32 = 52.0;

/// The `data` of a node tagged "thing".
#[derive(Deserialize)]
struct Thing {
    title: String,
    look: String,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Outcome {
    Won,
    Lost,
}

#[derive(Default)]
pub struct Game {
    pub outcome: Option<Outcome>,
    start: Scene,
    hovered: Option<NodeId>,
    /// The item in hand, and the copy of it that follows the pointer.
    held: Option<(NodeId, NodeId)>,
    /// The seconds that the candle has left, once it is lit.
    candle: Option<f32>,
    pub sung: bool,
}

impl Game {
    pub fn new(scene: &Scene) -> Self {
        Self { start: scene.clone(), ..Self::default() }
    }

    pub fn update(&mut self, scene: &mut Scene, controls: &Controls, window: Vec2, seconds: f32) -> Result<()> {
        let (clicked, held) = (controls.pressed("use")?, self.held.map(|(item, _)| item));
        let (screen, point) = (scene.on_screen(window), controls.pointer());
        let (cursor, over) = (screen.screen_to_world("hud", point)?, screen.pick_tagged(point, "thing"));
        self.hover(scene, over.filter(|_| self.outcome.is_none()), cursor)?;
        if self.outcome.is_some() {
            if clicked && !scene.is_tweening(scene.find("ending")?) {
                *scene = self.start.clone();
                *self = Self::new(scene);
            }
            return Ok(());
        }
        match over {
            Some(thing) if clicked && Some(thing) != held => {
                self.put_back(scene);
                let remark = self.click(scene, thing, held)?;
                say(scene, &remark)?;
            }
            None if clicked && held.is_some() => say(scene, "Nothing there. I can put this back in the bag.")?,
            _ if held.is_some() && (clicked || controls.pressed("put back")?) => {
                self.put_back(scene);
                say(scene, "")?;
            }
            _ => {}
        }
        if let Some((_, copy)) = self.held {
            scene[copy].position = cursor + vec2(26.0, 26.0);
        }
        self.burn(scene, seconds)
    }

    fn put_back(&mut self, scene: &mut Scene) {
        if let Some((item, copy)) = self.held.take() {
            scene.despawn(copy);
            scene[item].opacity = 1.0;
        }
    }

    /// Outlines the thing under the pointer, and names it.
    fn hover(&mut self, scene: &mut Scene, over: Option<NodeId>, at: Vec2) -> Result<()> {
        scene.move_outline(&mut self.hovered, over);
        let label = scene.find("label")?;
        scene[label].visible = over.is_some();
        let Some(thing) = over else { return Ok(()) };
        let name = if self.can_see(scene, thing)? { scene.data::<Thing>(thing)?.title } else { "?".to_owned() };
        scene[label].set_text(name);
        scene.lay_out();
        let half = scene.bounds(label).unwrap_or_default().size().min(scene.size) / 2.0;
        scene[label].position = (at - vec2(0.0, 30.0)).clamp(half, scene.size - half);
        Ok(())
    }

    fn can_see(&self, scene: &Scene, thing: NodeId) -> Result<bool> {
        Ok(self.candle.is_some() || scene.has_tag(thing, "moonlit") || !scene.is_within(thing, scene.find("attic")?))
    }

    /// The puzzle. Gives what the player has to say about it.
    fn click(&mut self, scene: &mut Scene, thing: NodeId, held: Option<NodeId>) -> Result<String> {
        if !self.can_see(scene, thing)? {
            return Ok("It is too dark to make that out.".to_owned());
        }
        let look = scene.data::<Thing>(thing)?.look;
        let name = |id| scene.name(id).unwrap_or_default().to_owned();
        let (held, target) = (held.map(name), name(thing));
        // An item is hidden until it is found, and leaves the scene when it is used up.
        let is_hidden = |item| scene.find(item).is_ok_and(|id| !scene[id].visible);
        let remark = match (held.as_deref(), target.as_str()) {
            (_, "ladder") => {
                go(scene, "study", "attic")?;
                if self.candle.is_some() { "Back among the dust." } else { "It is very dark up here." }
            }
            (_, "trapdoor") => {
                go(scene, "attic", "study")?;
                "Grandmother's study."
            }
            (None, "painting") if is_hidden("matches") => {
                scene.tween(thing, Tween::over(1.5).rotation(0.0).ease(Ease::ElasticOut))?;
                drop_out(scene, "matches", vec2(540.0, 314.0))?;
                "As I straighten it, something falls out from behind."
            }
            (None, "plant") if is_hidden("winder") => {
                drop_out(scene, "winder", vec2(836.0, 470.0))?;
                "Something small slips from the leaves."
            }
            (Some("matches"), "candle") => {
                self.candle = Some(CANDLE_SECONDS);
                use_up(scene, "matches")?;
                replace(scene, "candle", "flame")?;
                scene.play_at("light", thing)?;
                scene.tween(scene.find("dark")?, Tween::over(1.2).tint(Color::from_hex(0xffe6d0)))?;
                "That's better. It won't burn for long, though."
            }
            (Some("winder"), "music box") | (Some("music box"), "winder") => {
                use_up(scene, "winder")?;
                "The music box is wound and ready to play. Now for an audience."
            }
            (Some("music box"), "cage" | "cat") if scene.find("winder").is_ok() => "Not a note. It needs winding.",
            (Some("music box"), "cat") => "A lullaby. He sleeps all the deeper.",
            (Some("music box"), "cage") => {
                self.sung = true;
                use_up(scene, "music box")?;
                scene.spawn_prefab("song", scene.find("attic")?, vec2(650.0, 210.0))?;
                scene.node_mut("key")?.visible = true;
                let prowl = Tween::over(1.2).position(vec2(562.0, 452.0)).ease(Ease::BackInOut);
                scene.tween(scene.find("cat")?, prowl)?;
                "The bluebird joins in, and Admiral creeps closer to listen."
            }
            (None, "cat") if self.sung => "He is only pretending to sleep.",
            (None, "cage") if self.sung => "She knows all the verses.",
            (Some("key"), "chest") => {
                use_up(scene, "key")?;
                replace(scene, "chest", "treasure")?;
                self.end(scene, Outcome::Won, "Pirate gold!")?;
                "So the stories were true."
            }
            (Some("winder"), "chest") => "Far too small for this lock.",
            (Some(_), _) => "That won't help.",
            (None, _) if scene.is_within(thing, scene.find("bag")?) => {
                let copy = scene.spawn(scene[thing].clone());
                (scene[copy].layers, scene[copy].outline) = (Some(scene.layer("HELD")?), None);
                scene[thing].opacity = 0.3;
                self.held = Some((thing, copy));
                "What shall I use it on?"
            }
            (None, _) if scene.has_tag(thing, "portable") => {
                take(scene, thing)?;
                &look
            }
            (None, _) => &look,
        };
        Ok(remark.to_owned())
    }

    fn burn(&mut self, scene: &mut Scene, seconds: f32) -> Result<()> {
        self.candle = self.candle.map(|left| (left - seconds).max(0.0));
        scene.node_mut("wax")?.scale.x = self.candle.unwrap_or_default() / CANDLE_SECONDS;
        if self.candle == Some(0.0) && self.outcome.is_none() {
            replace(scene, "flame", "candle")?;
            scene.tween(scene.find("curtain")?, Tween::over(1.0).opacity(0.75))?;
            self.end(scene, Outcome::Lost, "The candle has gone out")?;
            say(scene, "The chest will keep its secret for another night.")?;
        }
        Ok(())
    }

    fn end(&mut self, scene: &mut Scene, outcome: Outcome, verdict: &str) -> Result<()> {
        self.outcome = Some(outcome);
        scene.play(if outcome == Outcome::Won { "win" } else { "lose" })?;
        scene.node_mut("verdict")?.set_text(verdict);
        scene.tween(scene.find("ending")?, Tween::over(0.6).opacity(1.0).after(0.5))
    }
}

fn say(scene: &mut Scene, remark: &str) -> Result<()> {
    scene.play("knock")?;
    let caption = scene.find("caption")?;
    scene[caption].set_text(remark);
    scene[caption].opacity = 0.0;
    scene.tween(caption, Tween::over(0.25).opacity(1.0))
}

fn go(scene: &mut Scene, from: &str, to: &str) -> Result<()> {
    replace(scene, from, to)?;
    scene.node_mut("curtain")?.opacity = 1.0;
    scene.tween(scene.find("curtain")?, Tween::over(0.5).opacity(0.0))
}

fn drop_out(scene: &mut Scene, item: &str, to: Vec2) -> Result<()> {
    scene.node_mut(item)?.visible = true;
    scene.tween(scene.find(item)?, Tween::over(0.9).position(to).ease(Ease::BounceOut))
}

fn replace(scene: &mut Scene, old: &str, new: &str) -> Result<()> {
    scene.node_mut(old)?.visible = false;
    scene.node_mut(new)?.visible = true;
    Ok(())
}

/// Moves an item into the bag, where it takes on the bag's layer.
fn take(scene: &mut Scene, item: NodeId) -> Result<()> {
    let (bag, size) = (scene.find("bag")?, scene.bounds(item).unwrap_or_default().size());
    let sparkle = scene.spawn_prefab("sparkle", None, scene[item].position)?;
    scene.despawn_after(sparkle, 1.0);
    scene.play_at("pick", sparkle)?;
    scene.reparent(item, bag)?;
    scene[item].position = scene[item].position - scene[bag].position;
    scene.stop_tweens(item);
    scene.tween(item, Tween::over(0.4).scale(scene[item].scale * (ICON_SIZE / size.max_element()).min(1.0)))?;
    tidy_bag(scene)
}

fn use_up(scene: &mut Scene, item: &str) -> Result<()> {
    scene.despawn(scene.find(item)?);
    tidy_bag(scene)
}

fn tidy_bag(scene: &mut Scene) -> Result<()> {
    let items: Vec<_> = scene.children(scene.find("bag")?).collect();
    items.into_iter().enumerate().try_for_each(|(slot, item)| {
        scene.tween(item, Tween::over(0.4).position(vec2(slot as f32 * SLOT_PITCH, 0.0)).ease(Ease::CubicOut))
    })
}
