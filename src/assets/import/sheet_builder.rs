//! What Aseprite files and atlas JSON share: trimmed frames, tags and slices.

use std::path::Path;

use macroquad::math::{IVec2, Vec2, ivec2};

use super::budget::Budget;
use crate::assets::{Animation, Frame, Image, Region, Sheet, Slice, TagLimits};
use crate::geometry::Area;
use crate::limits;

/// The way a tag runs through its frames.
#[derive(Clone, Copy, Default, PartialEq, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Direction {
    #[default]
    Forward,
    Reverse,
    PingPong,
    #[serde(rename = "pingpong_reverse")]
    PingPongReverse,
}

/// How a slice lies from one frame on.
pub(super) struct SliceKey {
    pub frame: usize,
    pub bounds: Area,
    /// From the corner of `bounds`, as is `pivot`.
    pub center: Option<Area>,
    pub pivot: Option<Vec2>,
}

/// The box with this corner and size, held to a range in which sums cannot overflow.
pub(super) fn area(x: i32, y: i32, width: u32, height: u32) -> Area {
    const FAR: i32 = 1 << 24;
    let size = [width, height].map(|side| side.min(FAR as u32) as i32);
    Area::sized(ivec2(x, y).clamp(IVec2::splat(-FAR), IVec2::splat(FAR)), size.into())
}

/// Builds a sheet. Frames come first; tags and slices then refer to them.
pub(super) struct SheetBuilder {
    pub frames: Vec<Frame>,
    pub pixels: Budget,
    seconds: Vec<f64>,
    animations: Vec<Animation>,
    tag_limits: TagLimits,
    slices: Vec<Slice>,
    steps: Budget,
    slice_bytes: Budget,
}

impl SheetBuilder {
    pub fn new() -> Self {
        Self {
            frames: Vec::new(),
            pixels: Budget::of_pixels(),
            seconds: Vec::new(),
            animations: Vec::new(),
            tag_limits: TagLimits::default(),
            slices: Vec::new(),
            steps: Budget::new(limits::FRAMES as u64, "steps in one file's animations"),
            slice_bytes: Budget::new(limits::INHERITED_BYTES, "bytes in one file's slices"),
        }
    }

    pub fn add_frame(&mut self, frame: Frame, milliseconds: f64) -> Result<(), String> {
        if self.frames.len() == limits::FRAMES {
            return Err(format!("this is over the limit of {} frames", limits::FRAMES));
        }
        self.frames.push(frame);
        self.seconds.push(milliseconds / 1000.0);
        Ok(())
    }

    /// Adds a clear frame with the size and duration of the frame `model`.
    #[cfg(feature = "atlas-json")]
    pub fn add_blank_like(&mut self, model: usize) -> Result<(), String> {
        let Frame { region, pivot, scale, .. } = self.frames[model];
        let image = self.paint(region.extent(), Area::of(IVec2::ZERO), |_| [0; 4])?;
        self.add_frame(Frame { pivot, scale, ..Frame::whole(image) }, self.seconds[model] * 1000.0)
    }

    /// A new image of `size`, clear but for `painted`, whose texels are counted from that box's corner.
    pub fn paint(&mut self, size: IVec2, painted: Area, texel: impl Fn(IVec2) -> [u8; 4]) -> Result<Image, String> {
        let (width, height) = size.as_uvec2().into();
        Image::check_size(width, height)?;
        self.pixels.spend(u64::from(width * height))?;
        let mut texels = vec![[0; 4]; (width * height) as usize];
        let inside = painted.intersection(Area::of(size));
        for y in inside.min.y..inside.max.y {
            for x in inside.min.x..inside.max.x {
                texels[(y * size.x + x) as usize] = texel(ivec2(x, y) - painted.min);
            }
        }
        Image::from_rgba(width, height, texels.into_flattened()).map_err(|error| error.to_string())
    }

    pub fn add_animation(&mut self, name: &str, frames: Vec<usize>) -> Result<(), String> {
        self.steps.spend(frames.len() as u64)?;
        let steps = frames.into_iter().map(|frame| (frame, self.seconds[frame])).collect();
        self.animations.push(Animation { name: name.to_owned(), steps });
        Ok(())
    }

    /// `frames` are the tag's, from first to last. It plays through them `passes` times, or for ever if that is 0.
    pub fn add_tag(
        &mut self,
        name: &str,
        mut frames: Vec<usize>,
        direction: Direction,
        passes: u32,
    ) -> Result<(), String> {
        let length = frames.len() as u64;
        if length == 0 {
            return self.add_unplayable_tag(name, "it has no frames".to_owned());
        }
        if matches!(direction, Direction::Reverse | Direction::PingPongReverse) {
            frames.reverse();
        }
        let mut steps_played = length * u64::from(passes);
        if matches!(direction, Direction::PingPong | Direction::PingPongReverse) && length > 1 {
            let way_back = frames[1..frames.len() - 1].iter().rev();
            frames = frames.iter().chain(way_back).copied().collect();
            // Each way is one pass, and the frame at a turn is shown once.
            steps_played = 1 + (length - 1) * u64::from(passes);
        }
        if passes > 0 {
            let seconds = |frames: &[usize]| frames.iter().map(|&frame| self.seconds[frame]).sum::<f64>();
            let (cycles, rest) = (steps_played / frames.len() as u64, steps_played % frames.len() as u64);
            let end = cycles as f64 * seconds(&frames) + seconds(&frames[..rest as usize]);
            self.tag_limits.ends.insert(self.animations.len(), end);
        }
        self.add_animation(name, frames)
    }

    /// The rest of the sheet can still be used. Playing this tag fails with `reason`.
    pub fn add_unplayable_tag(&mut self, name: &str, reason: String) -> Result<(), String> {
        self.steps.spend(1)?;
        self.tag_limits.unplayable.insert(name.to_owned(), reason);
        Ok(())
    }

    /// The first key takes the slice's name, and each later one `name@frame`. An empty key only hides the slice,
    /// and one past the last frame is what the editor leaves behind when frames are deleted.
    pub fn add_slice(&mut self, name: &str, keys: impl IntoIterator<Item = SliceKey>) -> Result<(), String> {
        let count = self.frames.len();
        for (index, key) in keys.into_iter().filter(|key| !key.bounds.is_empty() && key.frame < count).enumerate() {
            let name = if index == 0 { name.to_owned() } else { format!("{name}@{}", key.frame) };
            self.slice_bytes.spend((size_of::<Slice>() + name.len()) as u64)?;
            let slice = self.cut(&name, &key).map_err(|cause| format!("slice {name:?}: {cause}"))?;
            self.slices.push(slice);
        }
        Ok(())
    }

    fn cut(&mut self, name: &str, key: &SliceKey) -> Result<Slice, String> {
        let whole = self.frames[key.frame].clone();
        let (size, canvas, corner) = (key.bounds.size(), Area::of(whole.region.extent()), whole.region.corner());
        let (image, region) = match Region::within(&whole.image, key.bounds.moved(corner)) {
            Some(region) if canvas.intersection(key.bounds) == key.bounds => (whole.image, region),
            _ => {
                let texel = |at: IVec2| whole.image.pixel((corner.x + at.x) as u32, (corner.y + at.y) as u32);
                let image = self.paint(size, canvas.moved(-key.bounds.min), texel)?;
                (image.clone(), image.whole())
            }
        };
        let borders = key.center.map(|center| {
            let [near, far] = [center.min, size - center.max].map(|border| border.clamp(IVec2::ZERO, size).as_vec2());
            [near.x, near.y, far.x, far.y]
        });
        let pivot = key.pivot.map(|pivot| pivot / size.as_vec2());
        Ok(Slice { frame: Frame { name: name.to_owned(), image, region, pivot, scale: whole.scale }, borders })
    }

    /// With no tags, the animation `"all"` runs through every frame.
    pub fn finish(mut self, path: &Path) -> Result<Sheet, String> {
        if self.animations.is_empty() && !self.frames.is_empty() {
            self.add_animation("all", (0..self.frames.len()).collect())?;
        }
        Sheet::new(self.frames, self.animations, self.slices, Some(path.to_owned()))
            .map(|sheet| sheet.with(self.tag_limits))
    }
}
