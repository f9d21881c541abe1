//! Takes a scene and an output size; gives a [`Plan`] of uploads and draws, or what lies under a point. Needs no GL.

mod atlas;
mod cells;
mod likeness;
mod list;
mod lister;
mod outline;
mod paint;
mod patch;
mod picture;
mod piece;
mod plan;
mod quad;
mod rigid;
mod schedule;
mod scratch;
mod screen;
mod silhouette;
mod stamps;
mod stroke;
mod swarm;
mod trim;
mod view;
mod walk;

use macroquad::color::{BLACK, Color};
use macroquad::math::{IVec2, Vec2};

use self::atlas::Atlas;
use self::list::DrawList;
use self::outline::Outliner;
use self::paint::{Painter, with_material};
pub(crate) use self::plan::{
    Blending, BuiltIn, CHUNK, Command, Draw, Needs, Pen, Plan, Program, Stream, Surface, TextureId,
};
use self::quad::Quad;
use self::schedule::Schedule;
use self::scratch::Scratch;
pub use self::screen::Screen;
pub(crate) use self::swarm::MODEL_VECTORS;
use self::view::{Framing, View};
use crate::geometry::Area;
use crate::scene::{Effect, Filter, Scene};

/// What a plan must know of the GL that will carry it out.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Device {
    pub largest_texture: i32,
    /// Whether it has [`Blending::Max`].
    pub blends_max: bool,
    /// Whether to give it [`Stream::Swarm`]s.
    pub swarms: bool,
    /// Whether pixels are shaded on the CPU, where it pays to work out which can be left alone.
    pub software: bool,
    /// How many cells of plain sprite take as long to draw as one more quad does.
    pub cells_per_quad: u32,
}

/// What a frame is drawn on.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Output {
    pub size: IVec2,
    /// A window already holds what the game drew first. Anything else starts blank.
    pub is_window: bool,
}

pub(crate) type Submit<'a, 'b> = &'a mut (dyn FnMut(&Plan) + 'b);

/// Plans frames, and keeps what carries over from one to the next.
pub(crate) struct Planner {
    device: Device,
    plan: Plan,
    atlas: Atlas,
    scratch: Scratch,
    list: DrawList,
    painter: Painter,
    outliner: Outliner,
    schedule: Schedule,
    /// Whether the last frame's first list came in drawing order, so that this one's is likely to.
    expects_order: bool,
}

impl Planner {
    pub fn new(device: Device) -> Self {
        let (plan, scratch, list, painter, outliner, schedule) = Default::default();
        let atlas = Atlas::new(device.largest_texture);
        Self { device, plan, atlas, scratch, list, painter, outliner, schedule, expects_order: true }
    }

    /// Hands the frame to `submit`: all at once, or its first picture in parts and then the rest.
    pub fn plan(&mut self, scene: &Scene, output: Output, submit: Submit) {
        self.plan.reset();
        self.list.start_frame();
        self.plan.time = scene.time() as f32;
        let framing = Framing::new(scene, output.size);
        let views = scene
            .cameras
            .iter()
            .enumerate()
            .filter_map(|(index, camera)| Some((index as u32, View::new(scene, camera, framing)?)));

        for (index, view) in views.clone().filter(|(_, view)| view.camera.target.is_some()) {
            let (start, target) = (self.plan.commands.len(), TextureId::Target(index));
            self.plan.textures.insert(target, view.area.size());
            self.plan.begin_blank(target);
            self.camera(index, view.alone(), Surface::Texture(target), view.camera.clear, None);
            self.schedule.add_target(target, start..self.plan.commands.len());
        }

        let start = self.plan.commands.len();
        let on_screen = views.filter(|(_, view)| view.camera.target.is_none());
        let backdrop = on_screen.clone().next().and_then(|(_, view)| view.camera.clear).unwrap_or(BLACK);
        let surface = if framing.enlarges() { Surface::Texture(TextureId::Design) } else { Surface::Output };
        self.plan.begin(Surface::Output);
        if !output.is_window {
            self.plan.textures.insert(TextureId::Output, output.size);
            self.plan.clear(Area::of(output.size), if backdrop.a < 1.0 { Color::default() } else { BLACK });
        }
        for bar in Area::of(output.size).without(framing.shown) {
            self.plan.clear(bar, BLACK);
        }
        if framing.enlarges() {
            self.plan.textures.insert(TextureId::Design, framing.picture.size());
            self.plan.begin_blank(TextureId::Design);
        }
        for (nth, (index, view)) in on_screen.enumerate() {
            // With no target to wait for, a GPU can draw the first picture while more is planned.
            let is_first = nth == 0 && start == 0 && !self.device.software;
            let clear = if nth == 0 { Some(backdrop) } else { view.camera.clear };
            self.camera(index, view, surface, clear, is_first.then_some(&mut *submit));
        }
        if framing.enlarges() {
            let pen = Pen::new(BuiltIn::Copy, Blending::Over, Area::of(output.size), TextureId::Design);
            self.plan.begin(Surface::Output);
            self.plan.draw(&pen, Some(Filter::Nearest), [Quad::copy(framing.picture, framing.shown)]);
        }

        self.schedule.finish(start, &mut self.plan);
        self.outliner.finish(&mut self.scratch, &mut self.plan);
        self.scratch.finish(self.device.largest_texture, &mut self.plan);
        self.atlas.publish(&mut self.plan);
        self.plan.is_last = true;
        self.list.lend(&mut self.plan, submit);
        self.atlas.end_frame();
    }

    /// Draws one camera's picture on `destination`, which has been begun.
    fn camera(&mut self, index: u32, view: View, destination: Surface, clear: Option<Color>, early: Option<Submit>) {
        let own_target = TextureId::Target(index);
        // A shader needs the picture so far as a texture, so until the last one the camera draws on canvases.
        let mut shaders_left = view.camera.materials().count();
        let canvas = |shaders_left: usize| TextureId::Canvas(index, shaders_left % 2 == 1);
        let on_canvas = view.alone();
        let (mut current, mut surface) = (view, destination);
        if shaders_left > 0 {
            (current, surface) = (on_canvas, self.begin_canvas(canvas(shaders_left), view.area.size()));
        }
        let picture_start = schedule::start_of_picture(&self.plan);
        self.picture(&current, own_target, surface, clear, early);

        let mut listed = current.area;
        for (nth, effect) in view.camera.effects.iter().enumerate() {
            match effect {
                Effect::Outline(outline) => {
                    if std::mem::replace(&mut listed, current.area) != current.area {
                        self.list.fill(&current, own_target, self.device, &mut self.atlas, &mut |_, _| ());
                    }
                    let job = outline::Job { view: &current, outline, list: &self.list, surface, device: self.device };
                    let picture = picture_start..self.plan.commands.len();
                    self.outliner.plan(&job, &mut self.atlas, &mut self.scratch, &mut self.plan);
                    if nth == 0 && self.device.software {
                        schedule::put_off(picture, surface, &mut self.plan);
                    }
                }
                Effect::Shader(material) => {
                    let source = canvas(shaders_left);
                    shaders_left -= 1;
                    if shaders_left > 0 {
                        surface = self.begin_canvas(canvas(shaders_left), view.area.size());
                    } else {
                        (current, surface) = (view, destination);
                        self.plan.begin(destination);
                    }
                    let pen = Pen::new(BuiltIn::Sprite, Blending::Over, current.area, source);
                    let mut pen = with_material(pen, material, Vec2::ZERO, view.scene, &mut self.atlas, &mut self.plan);
                    pen.samplers =
                        pen.samplers.map(|texture| if texture == own_target { TextureId::Blank } else { texture });
                    self.plan.draw(&pen, Some(view.scene.filter), [Quad::copy(on_canvas.area, current.area)]);
                }
            }
        }
    }

    fn begin_canvas(&mut self, canvas: TextureId, size: IVec2) -> Surface {
        self.plan.textures.insert(canvas, size);
        self.plan.begin_blank(canvas);
        Surface::Texture(canvas)
    }
}
