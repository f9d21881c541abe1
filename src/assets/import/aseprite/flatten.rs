//! Takes a document; gives each frame's visible layers as one image.

use std::rc::Rc;

use aseprite_loader::binary::blend_mode::BlendMode;
use aseprite_loader::binary::chunks::cel::{CelChunk, CelContent};
use aseprite_loader::binary::chunks::layer::{LayerChunk, LayerFlags, LayerType};
use macroquad::math::{IVec2, UVec2, ivec2, uvec2};
use rustc_hash::FxHashMap;

use super::blend::{blend, multiply};
use super::cels::{Picture, Source};
use super::document::{Document, Palette};
use crate::assets::Image;
use crate::assets::import::budget::Budget;
use crate::geometry::Area;
use crate::limits;
use crate::sorting;

/// The header's flags.
const LAYERS_HAVE_OPACITY: u32 = 1;
const GROUPS_BLEND_AS_ONE: u32 = 2;
/// A layer's flag. The parser's own constant for it is wrong.
const REFERENCE: u16 = 64;

/// One cel of a frame: its place in the drawing order, its layer, and the frame that holds its content.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
struct Step {
    order: (i32, i16),
    layer: usize,
    holder: usize,
    place: [i16; 2],
    opacity: u8,
}

/// All that decides a frame's picture. Frames of linked cels have equal ones, and share an image.
type FrameKey = (Vec<Step>, *const Palette);

struct Flattener<'a> {
    document: &'a Document<'a>,
    size: UVec2,
    /// For each layer that shows: the groups round it that blend as one, outermost first.
    groups: Vec<Option<Rc<[usize]>>>,
}

/// The first `count` frames.
pub fn frames(document: &Document, count: usize, pixels: &mut Budget) -> Result<Vec<Image>, String> {
    let size = uvec2(document.header.width.into(), document.header.height.into());
    Image::check_size(size.x, size.y)?;
    let flattener = Flattener { document, size, groups: groups(document)? };
    let mut work = Budget::new(limits::BLENDED_PIXELS, "pixels blended for one file");
    let (mut first_with, mut plans) = (FxHashMap::<FrameKey, usize>::default(), Vec::new());
    for (index, frame) in document.frames.iter().take(count).enumerate() {
        let steps = flattener.steps(index)?;
        let first = *first_with.entry((steps.clone(), Rc::as_ptr(&frame.palette))).or_insert(index);
        if first == index {
            pixels.spend(size.element_product().into())?;
            flattener.spend_budget(index, &steps, &mut work)?;
        }
        plans.push((first, steps));
    }
    let mut images: Vec<Image> = Vec::new();
    for (index, (first, steps)) in plans.into_iter().enumerate() {
        let image = if first == index { flattener.draw(index, &steps)? } else { images[first].clone() };
        images.push(image);
    }
    Ok(images)
}

fn groups(document: &Document) -> Result<Vec<Option<Rc<[usize]>>>, String> {
    // What each open group passes on to its members.
    let mut open: Vec<Option<Rc<[usize]>>> = vec![Some(Rc::new([]))];
    let mut all = Vec::new();
    for (index, layer) in document.layers.iter().enumerate() {
        let level = usize::from(layer.child_level);
        if level >= open.len().min(limits::NESTING) {
            return Err(format!("layer {:?} is in a group that is missing, or nested too deeply", layer.name));
        }
        open.truncate(level + 1);
        let shows = layer.flags.contains(LayerFlags::VISIBLE) && layer.flags.bits() & REFERENCE == 0;
        let own = open[level].clone().filter(|_| shows);
        if matches!(layer.layer_type, LayerType::Group) {
            let as_one = document.header.flags & GROUPS_BLEND_AS_ONE != 0;
            open.push(own.clone().map(|outer| if as_one { [&outer[..], &[index]].concat().into() } else { outer }));
        }
        all.push(own);
    }
    Ok(all)
}

impl Flattener<'_> {
    fn steps(&self, frame: usize) -> Result<Vec<Step>, String> {
        let mut steps = Vec::new();
        for (&layer, cel) in &self.document.frames[frame].cels {
            let missing = || format!("frame {frame} has a cel on layer {layer}, which is missing");
            if self.groups.get(layer).ok_or_else(missing)?.is_none() {
                continue;
            }
            let holder = match cel.content {
                CelContent::LinkedCel { frame_position } => frame_position.into(),
                _ => frame,
            };
            self.cel(holder, layer).ok_or_else(|| self.error(frame, layer, "it is linked to a cel that is missing"))?;
            let order = (layer as i32 + i32::from(cel.z_index), cel.z_index);
            steps.push(Step { order, layer, holder, place: [cel.x, cel.y], opacity: cel.opacity });
        }
        // A cel moves by its z-index, but never out of a group that blends as one.
        let path = |step: &Step| self.groups_of(step).iter().map(|&group| (group as i32, 0)).chain([step.order]);
        sorting::sort_by(&mut steps, |a, b| path(a).cmp(path(b)));
        Ok(steps)
    }

    fn spend_budget(&self, frame: usize, steps: &[Step], work: &mut Budget) -> Result<(), String> {
        let (canvas, mut open): (u64, &[usize]) = (self.size.element_product().into(), &[]);
        for step in steps {
            let groups = self.groups_of(step);
            // Each open group holds a canvas.
            Budget::of_pixels().spend(canvas * groups.len() as u64)?;
            work.spend(canvas * (groups.len() - shared_length(open, groups)) as u64)?;
            work.spend(self.source(frame, step).cost().map_err(|cause| self.error(frame, step.layer, &cause))?)?;
            open = groups;
        }
        Ok(())
    }

    fn draw(&self, frame: usize, steps: &[Step]) -> Result<Image, String> {
        let canvas = self.draw_group(frame, steps, 0)?;
        Image::from_rgba(self.size.x, self.size.y, canvas.texels.into_flattened()).map_err(|error| error.to_string())
    }

    /// `steps` share their first `depth` groups.
    fn draw_group(&self, frame: usize, steps: &[Step], depth: usize) -> Result<Picture, String> {
        let mut canvas = Picture { size: self.size, texels: vec![[0; 4]; self.size.element_product() as usize] };
        let group_of = |step: &Step| self.groups_of(step).get(depth).copied();
        for run in steps.chunk_by(|a, b| group_of(a).is_some() && group_of(a) == group_of(b)) {
            let step = &run[0];
            let layer = group_of(step).unwrap_or(step.layer);
            let located = |cause: String| self.error(frame, layer, &cause);
            let (picture, place, opacity) = match group_of(step) {
                Some(_) => (self.draw_group(frame, run, depth + 1)?, IVec2::ZERO, 255),
                None => (
                    self.source(frame, step).decode().map_err(located)?,
                    step.place.map(i32::from).into(),
                    step.opacity,
                ),
            };
            self.composite(&mut canvas, &picture, place, opacity, &self.document.layers[layer]).map_err(located)?;
        }
        Ok(canvas)
    }

    fn composite(
        &self,
        canvas: &mut Picture,
        top: &Picture,
        at: IVec2,
        opacity: u8,
        layer: &LayerChunk,
    ) -> Result<(), String> {
        if let BlendMode::Unknown(mode) = layer.blend_mode {
            return Err(format!("its blend mode {mode} is unknown"));
        }
        let has_opacity = self.document.header.flags & LAYERS_HAVE_OPACITY != 0;
        let opacity = if has_opacity { multiply(opacity, layer.opacity) } else { opacity };
        let [canvas_size, top_size] = [canvas.size, top.size].map(|size| size.as_ivec2());
        let shared = Area::sized(at, top_size).intersection(Area::of(canvas_size));
        for y in shared.min.y..shared.max.y {
            for x in shared.min.x..shared.max.x {
                let (below, within) = (&mut canvas.texels[(y * canvas_size.x + x) as usize], ivec2(x, y) - at);
                *below =
                    blend(layer.blend_mode, *below, top.texels[(within.y * top_size.x + within.x) as usize], opacity);
            }
        }
        Ok(())
    }

    fn groups_of(&self, step: &Step) -> &[usize] {
        self.groups[step.layer].as_deref().unwrap_or_default()
    }

    fn cel(&self, frame: usize, layer: usize) -> Option<&CelChunk<'_>> {
        self.document.frames.get(frame)?.cels.get(&layer)
    }

    fn source(&self, frame: usize, step: &Step) -> Source<'_> {
        let (document, cel) = (self.document, self.cel(step.holder, step.layer).expect("links are checked in `steps`"));
        let (layer, palette) = (&document.layers[step.layer], &document.frames[frame].palette);
        Source { document, layer, palette, content: &cel.content }
    }

    fn error(&self, frame: usize, layer: usize, cause: &str) -> String {
        format!("frame {frame}, layer {:?}: {cause}", self.document.layers[layer].name)
    }
}

fn shared_length(a: &[usize], b: &[usize]) -> usize {
    a.iter().zip(b).take_while(|(a, b)| a == b).count()
}
