//! Where limn2d meets macroquad's window, and its one global.

use macroquad::camera::{Camera, pop_camera_state, push_camera_state, set_camera, set_default_camera};
use macroquad::experimental::coroutines::start_coroutine;
use macroquad::math::{Affine2, IVec2, Mat4, Rect, Vec2, Vec4, vec2};
use macroquad::miniquad::window::{dpi_scale, screen_size};
use macroquad::texture::RenderPass;

use crate::gpu::Gl;

/// Runs `work` on the window's GL, after what macroquad has queued.
pub(super) fn with_gl<T>(work: impl FnOnce(Gl) -> T) -> T {
    // SAFETY: `work` calls nothing of macroquad's, so this is the only reference to its context while it lives.
    let mut internal = unsafe { macroquad::window::get_internal_gl() };
    internal.flush();
    work(internal.quad_context)
}

/// Runs `work` on the window's GL at the end of this frame, or never if the window has closed.
///
/// macroquad drops a game only after it has destroyed the context, so a destructor must not call GL itself.
pub(super) fn with_gl_later(work: impl FnOnce(Gl) + 'static) {
    struct OnThisThread<F>(F);
    // SAFETY: macroquad runs and drops coroutines on its one thread, and `start_coroutine` panics on any other.
    unsafe impl<F> Send for OnThisThread<F> {}

    let work = OnThisThread(work);
    start_coroutine(async move { with_gl({ work }.0) });
}

#[cfg(not(windows))]
pub(super) fn size_px() -> IVec2 {
    let (width, height) = screen_size();
    vec2(width, height).as_ivec2().max(IVec2::ONE)
}

/// Asks the system, since miniquad rounds down to whole points. At a scale of 150% it reports 1279 pixels for 1280,
/// and `Fit::Integer` would lose a whole step.
#[cfg(windows)]
pub(super) fn size_px() -> IVec2 {
    type Handle = *mut std::ffi::c_void;
    #[link(name = "opengl32")]
    unsafe extern "system" {
        fn wglGetCurrentDC() -> Handle;
    }
    #[link(name = "user32")]
    unsafe extern "system" {
        fn WindowFromDC(context: Handle) -> Handle;
        fn GetClientRect(window: Handle, left_top_right_bottom: *mut [i32; 4]) -> i32;
    }
    let mut rect = [0; 4];
    // SAFETY: these are the Win32 signatures, a `RECT` is four `i32`s, and a null handle only makes a call fail.
    unsafe { GetClientRect(WindowFromDC(wglGetCurrentDC()), &mut rect) };
    IVec2::new(rect[2], rect[3]).max(IVec2::ONE)
}

/// The window's size in points, as the mouse's position has them.
pub(crate) fn window_size() -> Vec2 {
    size_px().as_vec2() / dpi_scale()
}

/// Runs `draw`, which is given [`window_size`], so that macroquad's shapes reach every pixel of the window.
///
/// macroquad's own viewport and scissor have miniquad's size, which may be a pixel short.
pub(super) fn draw_over_window(draw: impl FnOnce(Vec2)) {
    // SAFETY: the reference to macroquad's context lives only for this call, which calls nothing else of macroquad's.
    let set_scissor = |area| unsafe { macroquad::window::get_internal_gl() }.quad_gl.scissor(area);
    let (size, size_px) = (window_size(), size_px());
    push_camera_state();
    set_camera(&WorldCamera::new(Affine2::IDENTITY, Rect::new(0.0, 0.0, size.x, size.y)));
    // macroquad counts a scissor's top from its own idea of the window's.
    set_scissor(Some((0, screen_size().1 as i32 - size_px.y, size_px.x, size_px.y)));
    draw(size);
    set_scissor(None);
    // Popping does not restore the viewport.
    set_default_camera();
    pop_camera_state();
}

/// A macroquad camera that shows the world as one of the scene's does. From [`Stage::camera`](crate::Stage::camera).
#[derive(Clone, Copy, Debug)]
pub struct WorldCamera {
    world_to_clip: Affine2,
    /// In pixels from the bottom left.
    viewport: (i32, i32, i32, i32),
}

impl WorldCamera {
    pub(super) fn new(world_to_screen: Affine2, viewport: Rect) -> Self {
        let scale = vec2(2.0, -2.0) / viewport.size();
        let to_clip = Affine2::from_scale(scale) * Affine2::from_translation(-viewport.center());
        let [x, bottom, w, h] =
            [viewport.x, viewport.bottom(), viewport.w, viewport.h].map(|points| (points * dpi_scale()).round() as i32);
        Self { world_to_clip: to_clip * world_to_screen, viewport: (x, size_px().y - bottom, w, h) }
    }
}

impl Camera for WorldCamera {
    fn matrix(&self) -> Mat4 {
        let [x, y, origin] = self.world_to_clip.to_cols_array_2d().map(|[x, y]| Vec4::new(x, y, 0.0, 0.0));
        Mat4::from_cols(x, y, Vec4::Z, origin + Vec4::W)
    }

    fn depth_enabled(&self) -> bool {
        false
    }

    fn render_pass(&self) -> Option<RenderPass> {
        None
    }

    fn viewport(&self) -> Option<(i32, i32, i32, i32)> {
        Some(self.viewport)
    }
}
