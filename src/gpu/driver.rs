//! The few GL calls that miniquad does not wrap. Each takes a [`Gl`] as proof that a context is current.

use std::ffi::CStr;

use macroquad::miniquad::gl;

use super::Gl;
use crate::frame::Device;

const GL_RENDERER: u32 = 0x1F01;
const GL_MAX_TEXTURE_SIZE: u32 = 0x0D33;

pub(crate) fn renderer_name(_: Gl) -> String {
    // SAFETY: a context is current, and GL gives null or a NUL-terminated string that it keeps alive.
    let name =
        unsafe { gl::glGetString(GL_RENDERER).as_ref().map(|first| CStr::from_ptr(std::ptr::from_ref(first).cast())) };
    name.map(|name| name.to_string_lossy().into_owned()).unwrap_or_default()
}

pub(crate) fn device(gl: Gl) -> Device {
    let mut largest_texture = 0;
    // SAFETY: a context is current, and this query writes one integer.
    unsafe { gl::glGetIntegerv(GL_MAX_TEXTURE_SIZE, &raw mut largest_texture) };
    let name = renderer_name(gl);
    let software =
        ["llvmpipe", "softpipe", "SwiftShader", "Software", "Basic Render"].iter().any(|sign| name.contains(sign));
    Device { largest_texture, software }
}

/// Waits until everything asked of the GPU is done.
pub(crate) fn finish(_: Gl) {
    // SAFETY: a context is current.
    unsafe { gl::glFinish() }
}
