//! The flow from the title, through the levels, to the ending. It needs no window.

use limn2d::macroquad::prelude::warn;
use limn2d::{Controls, Result, Scene, Store, Tween, Ui};
use serde::{Deserialize, Serialize};

use crate::level::{Event, Hero, Level};
use crate::screens::{self, Page};

pub const TITLE: &str = "scenes/dungeon/title.ron";
const FIRST_LEVEL: &str = "scenes/dungeon/cellar.ron";

/// What lasts from one run of the program to the next.
#[derive(Serialize, Deserialize)]
#[serde(default)]
pub struct Save {
    pub best: u32,
    pub music: f32,
    pub effects: f32,
}

impl Default for Save {
    fn default() -> Self {
        Self { best: 0, music: 0.7, effects: 1.0 }
    }
}

pub struct Game {
    pub save: Save,
    pub hero: Hero,
    /// `None` on the title screen.
    pub level: Option<Level>,
    /// `None` while the hero is playing.
    pub page: Option<Page>,
    /// What the speaker has yet to say.
    lines: std::vec::IntoIter<String>,
    store: Store,
}

impl Game {
    pub fn new(store: Store) -> Self {
        let save = store.load("save").unwrap_or_else(|error| {
            warn!("{}", error);
            None
        });
        Self {
            save: save.unwrap_or_default(),
            hero: Hero::default(),
            level: None,
            page: None,
            lines: Default::default(),
            store,
        }
    }

    /// Starts on a scene that has just loaded, or reloaded.
    pub fn enter(&mut self, scene: &mut Scene, ui: &mut Ui) -> Result<()> {
        // A reload can find the hero dead, or embers in the air.
        if self.hero.health == 0 {
            self.hero = Hero::default();
        }
        for ember in scene.tagged("ember") {
            scene.despawn(ember);
        }
        let is_level = scene.tagged("backdrop").is_empty();
        self.level = is_level.then(|| Level::new(scene)).transpose()?;
        scene.node_mut("hud")?.visible = is_level;
        scene.node_mut("best")?.set_text(format!("Best: {} gold", self.save.best));
        scene.widget_mut(scene.find("music")?)?.value = self.save.music;
        scene.widget_mut(scene.find("effects")?)?.value = self.save.effects;
        self.open(scene, ui, (!is_level).then_some(Page::Title))
    }

    /// Plays one frame. Gives the path of the scene to go to, if it is time for another.
    pub fn update(
        &mut self,
        scene: &mut Scene,
        controls: &Controls,
        ui: &mut Ui,
        seconds: f32,
    ) -> Result<Option<String>> {
        let mut next_scene = None;
        if let Some(page) = self.page {
            next_scene = self.handle_page_input(page, scene, controls, ui)?;
            // The button that closes a page also throws.
            self.level.iter_mut().for_each(Level::delay_throw);
        } else if controls.pressed("pause")? {
            self.open(scene, ui, Some(Page::Pause))?;
        } else if let Some(level) = &mut self.level {
            match level.update(scene, controls, &mut self.hero, seconds)? {
                Some(Event::Stairs(path)) => next_scene = Some(path),
                Some(Event::Speech(speech)) => {
                    scene.node_mut("speaker")?.set_text(speech.name);
                    self.lines = speech.lines.into_iter();
                    self.say_next_line(scene, ui)?;
                }
                Some(Event::Won) => self.end(scene, ui, "The crown is yours!", "win")?,
                Some(Event::Died) => self.end(scene, ui, "Your torch goes out", "lose")?,
                None => {}
            }
        }
        screens::show_hud(scene, &self.hero)?;
        Ok(next_scene)
    }

    fn handle_page_input(
        &mut self,
        page: Page,
        scene: &mut Scene,
        controls: &Controls,
        ui: &mut Ui,
    ) -> Result<Option<String>> {
        if let Some(id) = ui.changed() {
            let volume = if scene.name(id) == Some("music") { &mut self.save.music } else { &mut self.save.effects };
            *volume = scene.widget(id).map_or(*volume, |slider| slider.value);
        }
        if ui.pressed().is_some_and(|slot| scene.has_tag(slot, "drink")) && self.hero.drink() {
            scene.play("chime")?;
            self.open(scene, ui, Some(Page::Pause))?;
        }
        let goes_back = controls.pressed("menu back")? || controls.pressed("pause")?;
        let pressed = ui.pressed().and_then(|id| scene.name(id)).or(goes_back.then_some("back"));
        let (words, leave) = (scene.find("words")?, scene.find("leave")?);
        match (page, pressed) {
            (Page::Title, Some("play")) => {
                self.hero = Hero::default();
                return Ok(Some(FIRST_LEVEL.to_owned()));
            }
            // The button that throws also accepts, and the player may still be tapping it.
            (Page::Ending, _) if scene.is_tweening(leave) => ui.focus(scene, leave),
            (Page::Ending, Some(_)) | (_, Some("give up")) => return Ok(Some(TITLE.to_owned())),
            (_, Some("title options" | "pause options")) => self.open(scene, ui, Some(Page::Options))?,
            (Page::Options, Some("back")) => {
                self.write_save();
                self.open(scene, ui, Some(if self.level.is_some() { Page::Pause } else { Page::Title }))?;
            }
            (Page::Pause, Some("resume" | "back")) => self.open(scene, ui, None)?,
            (Page::Dialogue, Some(_)) if scene.is_tweening(words) => scene.type_text(words, f32::INFINITY)?,
            (Page::Dialogue, Some(_)) => self.say_next_line(scene, ui)?,
            _ => {}
        }
        Ok(None)
    }

    fn open(&mut self, scene: &mut Scene, ui: &mut Ui, page: Option<Page>) -> Result<()> {
        self.page = page;
        screens::show_bag(scene, &self.hero)?;
        screens::show_page(scene, ui, page)
    }

    fn say_next_line(&mut self, scene: &mut Scene, ui: &mut Ui) -> Result<()> {
        const LETTERS_A_SECOND: f32 = 60.0;
        let Some(line) = self.lines.next() else { return self.open(scene, ui, None) };
        scene.node_mut("words")?.set_text(line);
        scene.type_text(scene.find("words")?, LETTERS_A_SECOND)?;
        self.open(scene, ui, Some(Page::Dialogue))
    }

    fn end(&mut self, scene: &mut Scene, ui: &mut Ui, verdict: &str, sound: &str) -> Result<()> {
        self.save.best = self.save.best.max(self.hero.gold);
        self.write_save();
        scene.play(sound)?;
        scene.node_mut("verdict")?.set_text(verdict);
        scene.node_mut("tally")?.set_text(format!("{} gold. Your best is {}.", self.hero.gold, self.save.best));
        scene.node_mut("leave")?.opacity = 0.0;
        scene.tween(scene.find("leave")?, Tween::over(0.4).opacity(1.0).after(0.8))?;
        self.open(scene, ui, Some(Page::Ending))
    }

    /// A save that cannot be written is no reason to stop the game.
    fn write_save(&self) {
        if let Err(error) = self.store.save("save", &self.save) {
            warn!("{}", error);
        }
    }
}
