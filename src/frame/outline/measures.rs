//! An effect's lengths in pixels, and the numbers that its shaders work with.

use macroquad::math::{Vec4, vec4};

use super::Job;
use super::styles::Style;
use crate::frame::plan::Needs;
use crate::frame::view::View;
use crate::limits;
use crate::scene::{Corners, Layers, Outline, OutlineUnits, Overlap, Show};

/// The nodes that a camera's outlines capture, and how far outside the view one can matter.
pub(crate) struct Captured {
    pub layers: Layers,
    /// The most of any of the effects, in pixels.
    unit: f32,
    width: f32,
    beyond_width: f32,
}

impl Captured {
    pub fn by(view: &View) -> Self {
        let most = |length: fn(&Outline) -> f32| {
            view.camera.outlines().map(|outline| length(outline) * unit(view, outline)).fold(0.0, f32::max)
        };
        Self {
            layers: view.camera.outlines().fold(Layers::NONE, |all, outline| all | outline.layers),
            unit: most(|_| 1.0),
            width: most(|outline| outline.width),
            beyond_width: most(|outline| outline.gap.max(0.0) + outline.softness.max(0.0)),
        }
    }

    pub fn reach_px(&self, own_width: Option<f32>) -> f32 {
        let width = own_width.map_or(self.width, |width| (width * self.unit).max(0.0));
        (width + self.beyond_width).min(limits::OUTLINE_REACH_PX) + 2.0 * WIDEST_SPACING as f32
    }
}

/// Pixels to one of an effect's units.
fn unit(view: &View, outline: &Outline) -> f32 {
    view.framing.scale * if outline.units == OutlineUnits::World { view.camera.zoom.abs() } else { 1.0 }
}

/// What every ring of one effect shares, in pixels.
#[derive(Clone, Copy)]
pub(super) struct Lengths {
    unit: f32,
    gap: f32,
    softness: f32,
    /// The furthest that any ring may reach.
    limit: f32,
    /// Whether rings end on whole pixels.
    hard: bool,
}

impl Lengths {
    pub fn new(job: &Job) -> Self {
        let unit = unit(job.view, job.outline);
        // The mask holds a part of the view, and a ring's reach on both sides of it.
        let room = job.device.largest_texture / 2 - 8 * WIDEST_SPACING;
        let limit = limits::OUTLINE_REACH_PX.min(room.max(0) as f32);
        let pixels = |length: f32, most: f32| (length * unit).max(0.0).min(most);
        let gap = pixels(job.outline.gap, limit / 2.0);
        let softness = pixels(job.outline.softness, limit - gap);
        Self { unit, gap, softness, limit, hard: job.outline.corners != Corners::Round }
    }

    pub fn has_gap(&self) -> bool {
        self.gap > 0.0
    }

    fn whole(&self, length: f32) -> f32 {
        if self.hard { (length + 1e-3).floor() } else { length }
    }

    pub fn width(&self, in_units: f32) -> f32 {
        let width = (in_units * self.unit).max(0.0).min(self.limit - self.gap - self.softness);
        self.whole(self.gap + width) - self.whole(self.gap)
    }

    /// A lattice this coarse errs by under a third of a pixel at the nearest edge that a ring this wide has.
    pub fn spacing(&self, width: f32) -> i32 {
        let nearest_edge = if self.has_gap() { self.gap } else { width + self.softness / 5.0 };
        if self.hard || nearest_edge < 4.0 { 1 } else { (1.2 * nearest_edge).sqrt() as i32 }
    }

    /// The most whole pixels from its body at which a ring this wide shows.
    pub fn reach(&self, width: f32) -> i32 {
        let feather = if self.hard { 0.75 } else { 1.25 };
        (self.whole(self.gap) + width + self.softness + feather).ceil() as i32 - 1
    }
}

const WIDEST_SPACING: i32 = 16;

pub(super) struct Measures {
    pub lengths: Lengths,
    pub needs: Needs,
    /// The largest [`Lengths::reach`].
    pub reach: i32,
    /// Pixels from one point of the lattice to the next.
    pub spacing: i32,
    narrowest: f32,
    widest: f32,
    /// The only style, unless there are many.
    first: Style,
}

impl Measures {
    /// `None` if these styles show nothing.
    pub fn new(job: &Job, lengths: Lengths, fields: bool, styles: impl Iterator<Item = Style> + Clone) -> Option<Self> {
        let first = styles.clone().next()?;
        let widths = styles.clone().map(Style::width);
        let (narrowest, widest) = (widths.clone().fold(f32::MAX, f32::min), widths.fold(0.0, f32::max));
        (widest + lengths.softness > 0.0 || job.outline.fill.is_some()).then_some(())?;
        let merged = job.outline.overlap == Overlap::Merge;
        let many_styles = styles.clone().any(|style| style != first);

        // Where two styles meet is an edge too.
        let most = if many_styles && merged { 4 } else { WIDEST_SPACING };
        let spacing = if fields { 1 } else { lengths.spacing(narrowest).min(most) };

        let needs = Needs {
            corners: job.outline.corners,
            many_styles,
            many_details: styles.clone().any(|style| Style { color: first.color, ..style } != first),
            fields,
            lattice: spacing > 1,
            glow: lengths.softness > 0.0,
            ..Needs::default()
        };
        Some(Self { lengths, needs, reach: lengths.reach(widest), spacing, narrowest, widest, first })
    }

    /// The pixels within this of a body along both axes are wholly inside the ring, or the body.
    pub fn solid_reach(&self) -> i32 {
        let diagonal = self.needs.corners.distance(1.0, 1.0);
        if self.lengths.has_gap() { 0 } else { ((self.narrowest - 0.5) / diagonal) as i32 }
    }

    /// How far a search goes: a ring's pixel takes its answer from lattice points round it.
    pub fn search(&self) -> i32 {
        self.reach + self.spacing - 1
    }

    /// How far outside a ring's pixels the mask may be read.
    pub fn margin(&self) -> i32 {
        self.search() + 2 * self.spacing + 2
    }

    /// The uniforms of `shaders/outline/common.glsl`.
    pub fn uniforms(&self, job: &Job) -> [(&'static str, Vec4); 15] {
        let (number, color) = (Vec4::splat, |bytes: [u8; 4]| Vec4::from(bytes.map(f32::from)) / 255.0);
        let most_extra = if self.needs.mixed_widths { self.widest - self.narrowest + 1.0 } else { 1.0 };
        // Each of a lattice texel's two words holds an offset, and one digit of the extra radius.
        let offsets = (2 * self.search() + 2) as f32;
        let digits = (65536.0 / offsets).floor().min(256.0);
        let edges = if self.lengths.hard { vec4(0.5, 0.5, 0.0, 0.0) } else { vec4(0.1, 1.0, 0.0, 0.0) };
        [
            threshold(job.outline.threshold),
            ("Reach", number(self.search() as f32)),
            ("Spacing", number(self.spacing as f32)),
            ("EdgeRange", edges),
            ("Narrowest", number(self.narrowest)),
            ("MostExtra", number(most_extra)),
            ("Offsets", number(offsets)),
            ("Digits", number(digits)),
            ("Gap", number(self.lengths.whole(self.lengths.gap))),
            ("Softness", number(self.lengths.softness)),
            ("Hidden", number(f32::from(job.outline.show == Show::Hidden))),
            ("OnlyColor", color(self.first.color)),
            ("OnlyFill", color(self.first.fill)),
            ("OnlyWidth", number(self.first.width())),
            ("OnlyRank", number(self.first.rank.into())),
        ]
    }
}

/// Halfway between the last 8-bit alpha that is not body and the first that is. Clear pixels never are.
pub(super) fn threshold(least_alpha: f32) -> (&'static str, Vec4) {
    ("Threshold", Vec4::splat(((least_alpha * 255.0 - 1e-3).ceil().clamp(1.0, 255.0) - 0.5) / 255.0))
}
