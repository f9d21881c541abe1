//! The shaders that a plan can name. `gpu/sources.rs` puts each together from the files in `shaders/`.
//!
//! A software renderer pays for a branch even where it is not taken, and a GPU for each varying that a shader reads.
//! So optional parts are compiled in or out.

use crate::scene::{Corners, Filter, Material};

/// [`BuiltIn::Light`] has a uniform array for this many lights. WebGL 1 promises a vertex shader only 128 vectors.
pub(crate) const LIGHTS_PER_TABLE: usize = 24;
pub(crate) const ROWS_PER_LIGHT: usize = 5;
pub(crate) const TABLE_ROWS: usize = LIGHTS_PER_TABLE * ROWS_PER_LIGHT;
/// The longest distance in the shadow map of a light that is `round`, in its radii.
pub(crate) const MAP_RADII: f32 = 4.0;
/// The height of a page of shadow maps, in texels.
pub(crate) const MAP_PAGE_HEIGHT: i32 = 32;

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Program {
    BuiltIn(BuiltIn),
    Material {
        material: Material,
        /// Whether `Texture` is smooth and holds straight alpha, so that the shader must blend its texels itself.
        blends_by_alpha: bool,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum BuiltIn {
    /// The vertices' colour.
    Flat,
    /// Art. Tinting it is a third of a GPU's work, so it is optional.
    Sprite {
        tinted: bool,
    },
    /// Enlarged pixel art whose texels are blended only where they meet.
    Sharp,
    /// Turns the factor that a picture multiplies by into its shade.
    Shade,
    /// The vertices' colour, in the shape of the art.
    Silhouette,
    /// A sprite's stroke, with its art or by itself. One that may be `outer` draws outside the art too.
    Stroke {
        with_art: bool,
        tinted: bool,
        outer: bool,
    },
    /// One axis of a Gaussian blur, with this many pairs of samples beside the middle one.
    Blur {
        pairs: u8,
    },
    /// A colour grade and a vignette.
    Grade,
    /// The rank of what may cover a ring.
    Rank,
    /// The bodies of outlined art.
    Body {
        covered: bool,
        masked: bool,
    },
    /// The distance to a target's body along each column.
    Columns,
    Ring(RingProgram),
    /// Adds a light to the light buffer. It reads `taps` cells of its shadow map. Its draw's uniforms are a table of
    /// lights, and a vertex's red is the number of its own.
    Light {
        taps: u8,
        round: bool,
        cone: bool,
        image: bool,
        normals: bool,
    },
    /// A sprite's normal map, in the screen's axes.
    Normals,
    /// Multiplies a picture by its light.
    Lit {
        sun: bool,
        bands: bool,
        unlit: bool,
        upright: bool,
    },
    /// Lays finished rings on the picture.
    Composite {
        output: CompositeOutput,
        many_colors: bool,
        glow: bool,
        bodies: bool,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum CompositeOutput {
    /// For rings that have no art over them yet.
    Ring,
    ArtOverRing,
    /// A factor that takes the background out from under the art, and leaves the art as the picture has it.
    RemoveBackground,
    /// What the art lets through of the ring, to be added after that.
    AddRing,
}

/// Dilates one body.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct RingProgram {
    pub distance: DistanceFrom,
    pub output: RingOutput,
    pub glow: bool,
    /// Whether it depends on what covers the body.
    pub covered: bool,
}

/// Where a pixel's distance from the body comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum DistanceFrom {
    /// A baked distance field.
    Field,
    /// One segment of the body's contour.
    Segment(Corners),
    /// A search along the rows of [`BuiltIn::Columns`].
    Search(Corners),
}

impl DistanceFrom {
    /// How its texture is sampled.
    pub fn filter(self) -> Option<Filter> {
        (self == Self::Field).then_some(Filter::Linear)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum RingOutput {
    /// How much of the pixel the ring covers.
    Coverage,
    /// How deep in the ring the pixel lies.
    Depth,
    /// The coverage, with the ring's colour where no other ring is deeper.
    CoverageAndColor,
    /// How much of the pixel the gap inside the ring covers.
    Gap,
}
