//! Takes a scene and an output size; gives a [`Plan`] of uploads and draws, or what lies under a point. Needs no GL.
//!
//! For each camera the stages run in order: [`traverse`] places the nodes, [`tessellate`] cuts them into patches,
//! [`draw_list`] batches those, and [`passes`] turn the list into commands. No stage knows of a later one.

mod atlas;
mod check;
mod coverage;
mod distance;
mod draw_list;
mod passes;
mod pick;
mod plan;
mod program;
mod quad;
mod scope;
mod scratch;
mod stroke;
mod targets;
mod tessellate;
#[cfg(test)]
mod tests;
mod textures;
mod traverse;
mod view;
mod workers;

use std::ops::Range;

use macroquad::color::{BLACK, Color};
use macroquad::math::IVec2;

use self::atlas::Atlas;
use self::distance::Contours;
use self::draw_list::{DrawList, QuadsAhead, Resources};
use self::passes::{Context, HeldArt, LightingPass, MainPass, OutlinePass, Picture};
pub use self::pick::Screen;
pub(crate) use self::plan::{Blending, Command, Device, Draw, DrawState, Plan, Stream, Surface};
pub(crate) use self::program::{
    BuiltIn, CompositeOutput, DistanceFrom, MAP_PAGE_HEIGHT, MAP_RADII, Program, ROWS_PER_LIGHT, RingOutput, TABLE_ROWS,
};
use self::quad::Quad;
use self::scratch::ScratchSizes;
#[cfg(all(feature = "inspector", not(target_arch = "wasm32")))]
pub(crate) use self::textures::Scratch;
pub(crate) use self::textures::TextureId;
use self::view::{Framing, View};
use crate::error::{Error, Result};
use crate::geometry::Area;
use crate::limits;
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
    ahead: QuadsAhead,
    main: MainPass,
    outline: OutlinePass,
    lighting: LightingPass,
    /// The targets, and smaller copies of them, that this frame has drawn.
    targets_planned: Vec<TextureId>,
}

impl Planner {
    pub fn new(device: Device) -> Self {
        Self {
            plan: Plan::default(),
            resources: Resources {
                device,
                atlas: Atlas::new(device.largest_texture),
                contours: Contours::default(),
                shaded_targets: Default::default(),
                workers: Default::default(),
                refusal: None,
            },
            scratch: ScratchSizes::default(),
            list: DrawList::default(),
            ahead: QuadsAhead::default(),
            main: MainPass::default(),
            outline: OutlinePass::default(),
            lighting: LightingPass::default(),
            targets_planned: Vec::new(),
        }
    }

    /// Each plan must be carried out, as it uploads art that later ones rely on. Fails if the frame is past a limit.
    pub fn plan(&mut self, scene: &Scene, output: Output) -> Result<&Plan> {
        check::check_values(scene)?;
        self.resources.atlas.start_frame();
        // What shows a target is planned before it is. So when one first has a shade, the frame is planned again.
        loop {
            let shaded = self.resources.shaded_targets.len();
            self.plan_commands(scene, output);
            if self.resources.shaded_targets.len() == shaded {
                break;
            }
            self.lighting.end_plan(false);
        }
        let outcome = self.check_limits();
        self.outline.end_frame();
        self.lighting.end_plan(outcome.is_ok());
        outcome?;
        self.scratch.finish(self.resources.device.largest_texture, &mut self.plan);
        self.resources.atlas.finish(&mut self.plan);
        self.resources.contours.end_frame();
        Ok(&self.plan)
    }

    fn check_limits(&mut self) -> Result<()> {
        self.resources.refusal.take().map_or(Ok(()), Err)?;
        if self.resources.atlas.is_full {
            let most = limits::RASTER_PIXELS >> 20;
            return Err(Error::Argument(format!(
                "the shapes and text in view are past the limit of {most} megapixels"
            )));
        }
        targets::check_size(&self.plan)
    }

    fn plan_commands(&mut self, scene: &Scene, output: Output) {
        self.plan.reset();
        self.plan.time = scene.time() as f32;
        self.targets_planned.clear();
        // The draw list's quads are the plan's instances. They pass back and forth without a copy.
        std::mem::swap(&mut self.list.quads, &mut self.plan.instances);

        let framing = Framing::new(scene, output.size);
        self.plan_output(scene, output, framing);
        self.schedule_after_targets(scene, framing, 0..self.plan.commands.len());

        std::mem::swap(&mut self.list.quads, &mut self.plan.instances);
    }

    /// Draws the cameras that have no target.
    fn plan_output(&mut self, scene: &Scene, output: Output, framing: Framing) {
        let views = View::on_screen(scene, framing);
        let backdrop = views.clone().next().and_then(|view| view.camera.clear).unwrap_or(BLACK);
        let whole = Area::of(output.size);
        self.plan.begin(Surface::Output);
        if !output.is_window {
            self.plan.textures.insert(TextureId::Output, output.size);
            // An opaque picture replaces what is there, so nothing need be cleared under it.
            let replaces_it = |view: View| view.area == whole && is_opaque(Some(backdrop), &view.camera.effects);
            if !views.clone().next().is_some_and(replaces_it) {
                self.plan.clear(whole, if backdrop.a < 1.0 { Color::default() } else { BLACK });
            }
        }
        for bar in whole.without(framing.shown) {
            self.plan.clear(bar, BLACK);
        }

        let surface = match framing.enlarges() {
            true => self.plan.begin_blank(TextureId::Design, framing.picture.size()),
            false => Surface::Output,
        };
        let is_see_through = backdrop.a < 1.0 && (!output.is_window || framing.enlarges());
        for (nth, view) in views.enumerate() {
            self.plan_camera(view, surface, if nth == 0 { Some(backdrop) } else { view.camera.clear }, is_see_through);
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
        while let Some(texture) = targets::next_shown(&self.plan, commands.clone(), &self.targets_planned) {
            self.targets_planned.push(texture);
            let start = self.plan.commands.len();
            match texture {
                TextureId::Target(camera) if let Some(view) = View::new(scene, camera as usize, framing) => {
                    let surface = self.plan.begin_blank(texture, view.area.size());
                    self.plan_camera(view.alone(), surface, view.camera.clear, false);
                }
                TextureId::TargetCopy(copy) if let Some(view) = View::new(scene, copy.camera() as usize, framing) => {
                    targets::plan_copy(copy, view.area.size(), &mut self.plan);
                }
                _ => continue,
            }
            self.schedule_after_targets(scene, framing, start..self.plan.commands.len());
        }
        self.plan.schedule.push(commands);
    }

    /// Draws one camera's picture and its effects on `destination`, which has been begun. If that `is_see_through`, it
    /// leaves the renderer with its transparency, and so must hold its shade itself.
    fn plan_camera(&mut self, final_view: View, destination: Surface, clear: Option<Color>, is_see_through: bool) {
        let Self { plan, resources, scratch, list, ahead, main, outline, lighting, .. } = self;
        let effects = &final_view.camera.effects;
        // Until the last effect that reads the picture, it is drawn on canvases. Outlines need the first to stay as it
        // is, and two others take turns.
        let readers = effects.iter().filter(|effect| reads_the_picture(effect)).count();
        let mut readers_left = readers;
        let canvas = |readers_left: usize| {
            const FIRST: u32 = 2;
            let of_three = if readers_left == readers { FIRST } else { readers_left as u32 % 2 };
            TextureId::Canvas(3 * final_view.index + of_three)
        };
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
        list.build(&view, resources, ahead);
        if let Err(error) = list.scopes().check_depth() {
            resources.refusal = Some(error);
        }
        let context = &mut Context { view: &view, list, surface, resources, scratch, plan };
        let (is_on_canvas, is_target) = (surface != destination, view.own_target().is_some());
        let can_have_shade = clear.is_none_or(|color| color.a < 1.0) && (is_on_canvas || is_target || is_see_through);
        let shade = can_have_shade.then(|| passes::shade::plan(context)).flatten();
        if let Some(shade) = shade.filter(|_| is_on_canvas && !is_target) {
            passes::shade::lay(context, shade, Blending::Multiply, destination, final_view.area);
        }
        let first_held = passes::first_to_hold(context);
        main.plan(context, clear, first_held);
        let held = &mut HeldArt {
            batches: first_held..list.batches.len(),
            draw: &|context, batches| main.draw(context, batches, context.view.area),
        };
        let blending = if is_opaque(clear, effects) { Blending::Replace } else { Blending::Over };
        for effect in effects {
            let picture = Picture { texture: canvas(readers_left), blending };
            if reads_the_picture(effect) {
                readers_left -= 1;
                (view, surface) = begin(plan, readers_left);
            } else if matches!(effect, Effect::Blur(_) | Effect::DropShadow(_)) {
                continue;
            } else if std::mem::replace(&mut listed_area, view.area) != view.area {
                list.build(&view, resources, ahead);
            }
            let context = &mut Context { view: &view, list, surface, resources, scratch, plan };
            match effect {
                Effect::Outline(settings) => {
                    let original = (readers_left < readers).then(|| canvas(readers));
                    outline.plan(context, settings, held, original);
                }
                Effect::Lighting(settings) => lighting.plan(context, settings, picture),
                Effect::Shader(material) => passes::shader::plan(context, material, picture.texture),
                Effect::Blur(blur) => passes::blur::plan(context, blur, picture),
                Effect::Bloom(bloom) => passes::blur::plan_bloom(context, bloom),
                Effect::Grade(grade) => passes::grade::plan(context, grade, picture),
                // The main pass draws shadows.
                Effect::DropShadow(_) => {}
            }
        }
        if let Some(shade) = shade.filter(|_| is_see_through) {
            let context = &mut Context { view: &view, list, surface, resources, scratch, plan };
            passes::shade::lay(context, shade, Blending::Under, destination, final_view.area);
        }
    }
}

/// Whether a camera's picture is sure to be opaque from its clear to its last effect. A user's shader can give any alpha.
fn is_opaque(clear: Option<Color>, effects: &[Effect]) -> bool {
    clear.is_some_and(|color| color.a >= 1.0) && !effects.iter().any(|effect| matches!(effect, Effect::Shader(_)))
}

/// Whether an effect takes the picture so far as a texture, and replaces it. The others draw over it, from the list.
fn reads_the_picture(effect: &Effect) -> bool {
    match effect {
        Effect::Lighting(_) | Effect::Shader(_) | Effect::Grade(_) => true,
        Effect::Blur(blur) => blur.radius > 0.0,
        Effect::Outline(_) | Effect::DropShadow(_) | Effect::Bloom(_) => false,
    }
}
