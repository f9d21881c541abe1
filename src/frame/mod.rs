//! Takes a scene and an output size; gives a [`Plan`] of uploads and draws, or what lies under a point. Needs no GL.
//!
//! For each camera the stages run in order: [`traverse`] places the nodes, [`tessellate`] cuts them into patches,
//! [`draw_list`] batches those, and [`passes`] turn the list into commands. No stage knows of a later one.

mod atlas;
mod coverage;
mod distance;
mod draw_list;
mod passes;
mod pick;
mod plan;
mod program;
mod quad;
mod stroke;
mod targets;
mod tessellate;
#[cfg(test)]
mod tests;
mod traverse;
mod view;

use std::ops::Range;

use macroquad::color::{BLACK, Color};
use macroquad::math::IVec2;

use self::atlas::Atlas;
use self::distance::Contours;
use self::draw_list::{DrawList, Resources};
use self::passes::{Context, MainPass, OutlinePass};
pub use self::pick::Screen;
pub(crate) use self::plan::{Blending, Command, Device, Draw, DrawState, Plan, Scratch, Stream, Surface, TextureId};
pub(crate) use self::program::{BuiltIn, DistanceFrom, Program, RingOutput};
use self::quad::Quad;
use self::targets::ScratchSizes;
use self::view::{Framing, View};
use crate::error::Result;
use crate::geometry::Area;
use crate::scene::{Effect, Filter, Scene};

/// What a frame is drawn on.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Output {
    pub size: IVec2,
    /// A window already holds what the game drew first. Anything else starts blank.
    pub is_window: bool,
}

/// Plans frames, and keeps what carries over from one to the next.
pub(crate) struct Planner {
    plan: Plan,
    resources: Resources,
    scratch: ScratchSizes,
    list: DrawList,
    main: MainPass,
    outline: OutlinePass,
    /// The cameras whose targets this frame has drawn.
    targets_planned: Vec<u32>,
}

impl Planner {
    pub fn new(device: Device) -> Self {
        Self {
            plan: Plan::default(),
            resources: Resources { device, atlas: Atlas::new(device.largest_texture), contours: Contours::default() },
            scratch: ScratchSizes::default(),
            list: DrawList::default(),
            main: MainPass::default(),
            outline: OutlinePass::default(),
            targets_planned: Vec::new(),
        }
    }

    /// Each plan must be carried out, as it uploads art that later ones rely on. Fails if its targets are too large.
    pub fn plan(&mut self, scene: &Scene, output: Output) -> Result<&Plan> {
        self.plan.reset();
        self.plan.time = scene.time() as f32;
        self.resources.atlas.start_frame();
        self.targets_planned.clear();
        // The draw list's quads are the plan's instances. They pass back and forth without a copy.
        std::mem::swap(&mut self.list.quads, &mut self.plan.instances);

        let framing = Framing::new(scene, output.size);
        self.plan_output(scene, output, framing);
        self.schedule_after_targets(scene, framing, 0..self.plan.commands.len());

        std::mem::swap(&mut self.list.quads, &mut self.plan.instances);
        targets::check_size(&self.plan)?;
        self.scratch.finish(self.resources.device.largest_texture, &mut self.plan);
        self.resources.atlas.finish(&mut self.plan);
        self.resources.contours.end_frame();
        Ok(&self.plan)
    }

    /// Draws the cameras that have no target.
    fn plan_output(&mut self, scene: &Scene, output: Output, framing: Framing) {
        let on_screen = (0..scene.cameras.len()).filter(|&camera| scene.cameras[camera].target.is_none());
        let views = on_screen.filter_map(|camera| View::new(scene, camera, framing));
        let backdrop = views.clone().next().and_then(|view| view.camera.clear).unwrap_or(BLACK);
        let whole = Area::of(output.size);
        self.plan.begin(Surface::Output);
        if !output.is_window {
            self.plan.textures.insert(TextureId::Output, output.size);
            self.plan.clear(whole, if backdrop.a < 1.0 { Color::default() } else { BLACK });
        }
        for bar in whole.without(framing.shown) {
            self.plan.clear(bar, BLACK);
        }

        let surface = match framing.enlarges() {
            true => self.plan.begin_blank(TextureId::Design, framing.picture.size()),
            false => Surface::Output,
        };
        for (nth, view) in views.enumerate() {
            self.plan_camera(view, surface, if nth == 0 { Some(backdrop) } else { view.camera.clear });
        }
        if framing.enlarges() {
            let state = DrawState::new(BuiltIn::Sprite { tinted: false }, Blending::Over, whole, &[TextureId::Design]);
            self.plan.begin(Surface::Output);
            self.plan.draw(&state, Some(Filter::Nearest), [Quad::copy(framing.picture, framing.shown).polygon()]);
        }
    }

    /// Plans the targets that these commands show, and schedules those first. A target that nothing shows is not drawn.
    ///
    /// Targets that show each other, which only code can set up, see each other's last frame.
    fn schedule_after_targets(&mut self, scene: &Scene, framing: Framing, commands: Range<usize>) {
        while let Some(camera) = targets::next_target_shown(&self.plan, commands.clone(), &self.targets_planned) {
            self.targets_planned.push(camera);
            if let Some(view) = View::new(scene, camera as usize, framing) {
                let start = self.plan.commands.len();
                let surface = self.plan.begin_blank(TextureId::Target(camera), view.area.size());
                self.plan_camera(view.alone(), surface, view.camera.clear);
                self.schedule_after_targets(scene, framing, start..self.plan.commands.len());
            }
        }
        self.plan.schedule.push(commands);
    }

    /// Draws one camera's picture and its effects on `destination`, which has been begun.
    fn plan_camera(&mut self, final_view: View, destination: Surface, clear: Option<Color>) {
        let Self { plan, resources, scratch, list, main, outline, .. } = self;
        let effects = &final_view.camera.effects;
        // Until the last effect that reads the picture, it is drawn on two canvases in turn.
        let mut readers_left = effects.iter().filter(|effect| reads_the_picture(effect)).count();
        let canvas = |readers_left: usize| TextureId::Canvas(2 * final_view.index + readers_left as u32 % 2);
        let begin = |plan: &mut Plan, readers_left: usize| {
            if readers_left > 0 {
                return (final_view.alone(), plan.begin_blank(canvas(readers_left), final_view.area.size()));
            }
            plan.begin(destination);
            (final_view, destination)
        };

        let (mut view, mut surface) =
            if readers_left > 0 { begin(plan, readers_left) } else { (final_view, destination) };
        let mut listed_area = view.area;
        list.build(&view, resources);
        main.plan(&mut Context { view: &view, list, surface, resources, scratch, plan }, clear);
        for effect in effects {
            let picture = canvas(readers_left);
            if reads_the_picture(effect) {
                readers_left -= 1;
                (view, surface) = begin(plan, readers_left);
            } else if std::mem::replace(&mut listed_area, view.area) != view.area {
                list.build(&view, resources);
            }
            let context = &mut Context { view: &view, list, surface, resources, scratch, plan };
            match effect {
                Effect::Outline(settings) => outline.plan(context, settings),
                Effect::Shader(material) => passes::shader::plan(context, material, picture),
            }
        }
    }
}

/// Whether an effect takes the picture so far as a texture, and replaces it. The others draw over it, from the list.
fn reads_the_picture(effect: &Effect) -> bool {
    match effect {
        Effect::Shader(_) => true,
        Effect::Outline(_) => false,
    }
}
