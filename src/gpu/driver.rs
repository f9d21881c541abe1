//! The few GL calls that miniquad does not wrap. Each takes a [`Gl`] as proof that a context is current.

use std::ffi::CStr;

use macroquad::miniquad::gl;

use super::Gl;
use crate::frame::Device;

const GL_RENDERER: u32 = 0x1F01;
const GL_MAX_TEXTURE_SIZE: u32 = 0x0D33;
const GL_MAX: u32 = 0x8008;

pub(crate) fn renderer_name(_: Gl) -> String {
    // SAFETY: a context is current, and GL gives null or a NUL-terminated string that it keeps alive.
    let name =
        unsafe { gl::glGetString(GL_RENDERER).as_ref().map(|first| CStr::from_ptr(std::ptr::from_ref(first).cast())) };
    name.map(|name| name.to_string_lossy().into_owned()).unwrap_or_default()
}

fn integer(_: Gl, name: u32) -> i32 {
    let mut value = 0;
    // SAFETY: a context is current, and each name that is asked for here has one integer.
    unsafe { gl::glGetIntegerv(name, &raw mut value) };
    value
}

pub(super) fn blend_by_max(_: Gl) {
    // SAFETY: a context is current. GL ignores an equation that it lacks.
    unsafe { gl::glBlendEquationSeparate(GL_MAX, GL_MAX) }
}

pub(crate) fn device(gl: Gl) -> Device {
    let name = renderer_name(gl);
    let software =
        ["llvmpipe", "softpipe", "SwiftShader", "Software", "Basic Render"].iter().any(|sign| name.contains(sign));
    // Instancing only slows a software renderer.
    let instancing = !software && gl.info().features.instancing;
    Device { largest_texture: integer(gl, GL_MAX_TEXTURE_SIZE), instancing, software }
}

/// Compiles and links two shaders, and deletes them again. Gives the driver's log if they fail.
///
/// miniquad keeps the GL objects of a failure for good, and panics if the log is empty.
pub(super) fn try_shaders(_: Gl, vertex: &str, fragment: &str) -> Result<(), String> {
    const ROOM: i32 = 4096;
    let (mut log, mut compiled, mut linked) = ([0_u8; ROOM as usize + 1], 0, 0);
    // SAFETY: a context is current, each source goes with its length, and each query has room for its answer.
    unsafe {
        let program = gl::glCreateProgram();
        let [vertex, fragment] =
            [(gl::GL_VERTEX_SHADER, vertex), (gl::GL_FRAGMENT_SHADER, fragment)].map(|(kind, code)| {
                let shader = gl::glCreateShader(kind);
                gl::glShaderSource(shader, 1, &code.as_ptr().cast(), &(code.len() as i32));
                gl::glCompileShader(shader);
                gl::glAttachShader(program, shader);
                shader
            });
        gl::glLinkProgram(program);
        gl::glGetShaderiv(fragment, gl::GL_COMPILE_STATUS, &raw mut compiled);
        gl::glGetProgramiv(program, gl::GL_LINK_STATUS, &raw mut linked);
        if compiled == 0 {
            gl::glGetShaderInfoLog(fragment, ROOM, &mut 0, log.as_mut_ptr().cast());
        } else {
            gl::glGetProgramInfoLog(program, ROOM, &mut 0, log.as_mut_ptr().cast());
        }
        gl::glDeleteShader(vertex);
        gl::glDeleteShader(fragment);
        gl::glDeleteProgram(program);
    }
    let log = CStr::from_bytes_until_nul(&log).unwrap_or_default();
    if linked == 0 { Err(log.to_string_lossy().into_owned()) } else { Ok(()) }
}

/// Waits until everything asked of the GPU is done.
pub(crate) fn finish(_: Gl) {
    // SAFETY: a context is current.
    unsafe { gl::glFinish() }
}

/// Has the GPU start on what has been asked of it.
pub(super) fn flush(_: Gl) {
    // SAFETY: a context is current.
    unsafe { gl::glFlush() }
}
