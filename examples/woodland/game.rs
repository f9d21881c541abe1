//! The rules. They need no window.

use limn2d::macroquad::prelude::*;
use limn2d::{Controls, Ease, NodeId, Result, Scene, Store, Tween};

use crate::dialogue::Dialogue;
use crate::shades::Shade;

pub const DAYLIGHT_SECONDS: f32 = 90.0;
const SPEED: f32 = 165.0;
pub const REACH: f32 = 46.0;
/// How far from a lit lantern a shade can live.
const LANTERN_LIGHT: f32 = 170.0;
const SUNSET: Color = Color::from_hex(0x9c84a0);
const NIGHT: Color = Color::from_hex(0x29306b);
const GLOWCAP_BLUE: Color = Color::from_hex(0x70f0ff);

const GREETING: &[&str] = &[
    "Hoo! Night is falling, and all five lanterns are out. Pick the blue glowcaps and light them, then hurry home.",
    "Walk with the arrow keys, and press Space at anything that shines gold. Mind the shades: they steal glowcaps.",
];
const ADVICE: &[&str] =
    &["Your map shows glowcaps in blue and dark lanterns in grey. Lure a shade to a lit one, and poof!"];
const NO_GLOWCAP: &[&str] = &["You need a glowcap to light that. Look for blue sparks under the trees."];
const NOT_YET: &[&str] = &["Not yet! There are lanterns still to light."];
const ALL_LIT: &[&str] = &["Hoo-ray, that is all five! Now run home to the cottage."];

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Outcome {
    Won,
    Lost,
}

pub struct Game {
    pub outcome: Option<Outcome>,
    pub hero: NodeId,
    facing: &'static str,
    pub dialogue: Dialogue,
    /// The glowcaps that the hero carries. Their nodes stay where they grew, hidden.
    pub basket: Vec<NodeId>,
    pub unlit: Vec<NodeId>,
    lit: Vec<NodeId>,
    shades: Vec<Shade>,
    /// What Space would act on.
    in_reach: Option<NodeId>,
    daylight: f32,
    start: Scene,
    store: Store,
}

impl Game {
    pub fn new(scene: &Scene, store: Store) -> Result<Self> {
        Ok(Self {
            outcome: None,
            hero: scene.find("hero")?,
            facing: "down",
            dialogue: Dialogue::new(GREETING),
            basket: Vec::new(),
            unlit: scene.tagged("lantern"),
            lit: Vec::new(),
            shades: Shade::all(scene),
            in_reach: None,
            daylight: DAYLIGHT_SECONDS,
            start: scene.clone(),
            store,
        })
    }

    pub fn update(&mut self, scene: &mut Scene, controls: &Controls, seconds: f32) -> Result<()> {
        let acts = controls.pressed("use")?;
        if acts && self.outcome.is_some() && !scene.is_tweening(scene.find("ending")?) {
            *scene = self.start.clone();
            *self = Self::new(scene, self.store.clone())?;
            return Ok(());
        }
        if self.dialogue.is_open() || self.outcome.is_some() {
            self.dialogue.update(acts, seconds);
            scene.move_outline(&mut self.in_reach, None);
            return self.walk(scene, Vec2::ZERO);
        }
        self.walk(scene, controls.vector("walk")? * SPEED * seconds)?;
        self.outline_what_is_in_reach(scene);
        if let Some(thing) = self.in_reach.filter(|_| acts) {
            self.act(scene, thing)?;
        }
        self.haunt(scene, seconds)?;
        self.daylight = (self.daylight - seconds).max(0.0);
        if self.daylight == 0.0 && self.outcome.is_none() {
            self.end(scene, Outcome::Lost, "Lost in the dark")?;
        }
        Ok(())
    }

    fn walk(&mut self, scene: &mut Scene, step: Vec2) -> Result<()> {
        scene.move_and_slide(self.hero, step)?;
        if step.x.abs() > step.length() / 2.0 {
            self.facing = "side";
            scene[self.hero].scale.x = step.x.signum();
        } else if step.y != 0.0 {
            self.facing = if step.y < 0.0 { "up" } else { "down" };
        }
        let gait = if step == Vec2::ZERO { "idle" } else { "walk" };
        scene.animate(self.hero)?.play(&format!("{gait}_{}", self.facing))
    }

    fn outline_what_is_in_reach(&mut self, scene: &mut Scene) {
        let distance = |id: NodeId| scene[id].position.distance(scene[self.hero].position);
        let usable = scene.tagged("usable").into_iter().filter(|id| scene[*id].visible && !self.lit.contains(id));
        let nearest = usable.filter(|&id| distance(id) < REACH).min_by(|&a, &b| distance(a).total_cmp(&distance(b)));
        scene.move_outline(&mut self.in_reach, nearest);
    }

    fn act(&mut self, scene: &mut Scene, thing: NodeId) -> Result<()> {
        if scene.has_tag(thing, "glowcap") {
            scene[thing].visible = false;
            self.basket.push(thing);
            sparkle(scene, thing, GLOWCAP_BLUE, "pick")?;
        } else if scene.has_tag(thing, "lantern") {
            self.light(scene, thing)?;
        } else if scene.name(thing) == Some("owl") {
            self.dialogue = Dialogue::new(if self.unlit.is_empty() { ALL_LIT } else { ADVICE });
            scene.play_at("hoot", thing)?;
        } else if self.unlit.is_empty() {
            let spare = self.daylight.ceil() as u32;
            let best = spare.max(self.store.load("best").ok().flatten().unwrap_or(0));
            if let Err(error) = self.store.save("best", &best) {
                warn!("{}", error);
            }
            scene.node_mut("record")?.set_text(format!("Your best is {best} s. Press Space to play again"));
            self.end(scene, Outcome::Won, &format!("Home, {spare} s to spare!"))?;
        } else {
            self.dialogue = Dialogue::new(NOT_YET);
        }
        Ok(())
    }

    fn light(&mut self, scene: &mut Scene, lantern: NodeId) -> Result<()> {
        if self.basket.pop().is_none() {
            self.dialogue = Dialogue::new(NO_GLOWCAP);
            return Ok(());
        }
        self.unlit.retain(|&other| other != lantern);
        self.lit.push(lantern);
        if self.unlit.is_empty() {
            self.dialogue = Dialogue::new(ALL_LIT);
        }
        scene.animate(lantern)?.show(1)?;
        scene.tween(scene.find_in(lantern, "flame")?, Tween::over(0.8).scale(Vec2::ONE).ease(Ease::BackOut))?;
        sparkle(scene, lantern, GOLD, "light")
    }

    fn haunt(&mut self, scene: &mut Scene, seconds: f32) -> Result<()> {
        let hero = scene[self.hero].position;
        for shade in &mut self.shades {
            let caught = shade.hunt(scene, (!self.basket.is_empty()).then_some(hero), seconds);
            // A stolen glowcap grows back, so the game can always be won.
            if let Some(stolen) = self.basket.pop_if(|_| caught) {
                scene[stolen].visible = true;
                scene.camera_mut("main")?.shake(7.0, 0.4);
                sparkle(scene, self.hero, GLOWCAP_BLUE, "theft")?;
            }
        }
        let is_lit = |at: Vec2| self.lit.iter().any(|&lantern| scene[lantern].position.distance(at) < LANTERN_LIGHT);
        let burnt: Vec<_> = self.shades.extract_if(.., |shade| is_lit(scene[shade.node].position)).collect();
        for shade in burnt {
            sparkle(scene, shade.node, VIOLET, "poof")?;
            scene.despawn(shade.node);
        }
        Ok(())
    }

    fn end(&mut self, scene: &mut Scene, outcome: Outcome, verdict: &str) -> Result<()> {
        self.outcome = Some(outcome);
        scene.play(if outcome == Outcome::Won { "win" } else { "lose" })?;
        scene.node_mut("verdict")?.set_text(verdict);
        scene.tween(scene.find("ending")?, Tween::over(1.2).scale(Vec2::ONE).ease(Ease::ElasticOut))
    }

    /// Brings the HUD and the lighting up to date.
    pub fn show(&self, scene: &mut Scene) -> Result<()> {
        let daylight = self.daylight / DAYLIGHT_SECONDS;
        if let Some(lighting) = scene.camera_mut("main")?.lighting_mut() {
            lighting.ambient = Color::from_vec(NIGHT.to_vec().lerp(SUNSET.to_vec(), daylight * daylight));
        }
        scene.node_mut("daylight")?.scale.x = daylight;
        scene.node_mut("basket")?.set_text(self.basket.len().to_string());
        scene.node_mut("tally")?.set_text(format!("{} / {}", self.lit.len(), self.lit.len() + self.unlit.len()));
        self.dialogue.show(scene)
    }
}

fn sparkle(scene: &mut Scene, on: NodeId, color: Color, sound: &str) -> Result<()> {
    let burst = scene.spawn_prefab("sparkle", None, scene[on].position - vec2(0.0, 24.0))?;
    scene[burst].set_tint(color);
    scene.despawn_after(burst, 1.0);
    scene.play_at(sound, on)
}
