//! The most that limn2d accepts. Input past a limit is refused with an error that names it.

/// Bytes in one file.
pub const FILE_BYTES: u64 = 256 << 20;
/// Levels of nodes within nodes in a scene file, prefabs included.
pub const NESTING: usize = 128;
/// Nodes in a scene once its prefabs are expanded.
pub const NODES: usize = 2_000_000;
/// Layers in a scene, the two built-in ones included.
pub const LAYERS: usize = 64;
/// Cameras in a scene file, and effects on one camera.
pub const CAMERAS: usize = 256;
/// Pixels along one side of an image, a scene or a rendered picture.
pub const SIDE: u32 = 16_384;
/// Pixels in one image or rendered picture.
pub const PIXELS: u64 = 1 << 26;
/// An outline's or stroke's `width`, `gap` or `softness`, in its own units.
pub const OUTLINE_WIDTH: f32 = 1024.0;
/// Output pixels that a ring reaches from its body, however far the camera zooms. A wider ring is drawn this wide.
pub const OUTLINE_REACH_PX: f32 = 1900.0;
/// Particles in one emitter.
pub const PARTICLES: u32 = 1_000_000;
/// Textures that one material samples besides `Texture`.
pub const MATERIAL_TEXTURES: usize = 7;
