//! The most that limn2d accepts. Input past a limit is refused with an error that names it.

/// Bytes in one file.
pub const FILE_BYTES: u64 = 256 << 20;
/// Levels of nodes within nodes in a scene file, prefabs included.
pub const NESTING: usize = 128;
/// Nodes in a scene once its prefabs are expanded.
pub const NODES: usize = 2_000_000;
/// Bytes that a scene's text, points, tags, tweens and particles take once its prefabs are expanded.
pub const CONTENT_BYTES: usize = 512 << 20;
/// Entries in all the lists and maps of one scene file, not counting nodes.
pub const ENTRIES: usize = 4_000_000;
/// Files that one scene includes, directly or through others.
pub const INCLUDES: usize = 256;
/// Errors, or warnings, that one load reports.
pub const DIAGNOSTICS: usize = 50;
/// Layers in a scene, the two built-in ones included.
pub const LAYERS: usize = 64;
/// Cameras in a scene file, and effects on one camera.
pub const CAMERAS: usize = 256;
/// Pixels along one side of an image, a scene or a rendered picture.
pub const SIDE: u32 = 16_384;
/// Pixels in one image or rendered picture.
pub const PIXELS: u64 = 1 << 26;
/// An outline's or stroke's `width`, `gap` or `softness`, in its own units, and the radius of a blur.
pub const OUTLINE_WIDTH: f32 = 1024.0;
/// Output pixels that a ring reaches from its body, once the camera has zoomed.
pub const OUTLINE_REACH_PX: f32 = 1900.0;
/// Levels of `flatten`, and of `clip` by anything but an upright rectangle, within each other.
pub const COMPOSITING_DEPTH: u32 = 16;
/// Pixels that the different shapes and glyphs of one frame take, each at the size that it is seen.
pub const RASTER_PIXELS: usize = 1 << 28;
/// Particles in one emitter.
pub const PARTICLES: u32 = 1_000_000;
/// Textures that one material samples besides `Texture`.
pub const MATERIAL_TEXTURES: usize = 7;
/// Uniforms that one shader declares, with each element of an array counted.
pub const MATERIAL_UNIFORMS: usize = 4096;
/// Pixels in all the targets of a frame, and in the pictures that its shader effects read.
pub const OFFSCREEN_PIXELS: u64 = 1 << 29;
/// Pixels that one atlas, Aseprite file or map makes besides the images it names: flattened, untrimmed or colour-keyed.
pub const IMPORTED_PIXELS: u64 = 1 << 27;
/// Pixels blended to flatten all the frames of one Aseprite file.
pub const BLENDED_PIXELS: u64 = 1 << 29;
/// Frames in one atlas, steps in all its animations, and tile ids in one map.
pub const FRAMES: usize = 1 << 20;
/// Cells in all the tile layers of one map.
pub const MAP_CELLS: u64 = 1 << 26;
/// Cells from a map's cell (0, 0) to its farthest, along either axis.
pub const MAP_REACH: i32 = 1 << 16;
/// Levels of groups within groups in one map.
pub const MAP_NESTING: usize = 32;
/// Bytes that the objects of one map take from templates and tiles, or that the keys of one atlas's slices take.
pub const INHERITED_BYTES: u64 = 64 << 20;
/// Elements and runs of text in one of Tiled's XML files.
pub const XML_NODES: u32 = 1 << 23;
/// Samples in each channel of one sound: 23 minutes at 48,000 a second.
pub const SOUND_SAMPLES: usize = 1 << 26;
/// Samples in a second of a sound.
pub const SAMPLE_RATE: u32 = 768_000;
/// Points that one search for a path visits before it gives up.
pub const PATH_POINTS: usize = 4_000_000;
