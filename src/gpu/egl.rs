//! A GL context with no window, through EGL.

use std::ffi::c_void;
use std::sync::{Once, OnceLock};

use khronos_egl::{self as egl, DynamicInstance, EGL1_5};
use macroquad::miniquad::{GlContext, gl};

use super::Gl;
use crate::error::{Error, Result};

const PLATFORM_DEVICE: egl::Enum = 0x313F;
const PLATFORM_SURFACELESS: egl::Enum = 0x31DD;

// GL's entry points are process-wide in miniquad, so they are loaded once and the library behind them is never closed.
static LIBRARY: OnceLock<Result<DynamicInstance<EGL1_5>>> = OnceLock::new();
static ENTRY_POINTS: Once = Once::new();

const ADVICE: &str = if cfg!(target_os = "linux") {
    "install your distribution's packages for EGL and Mesa"
} else {
    "this system does not come with it, so draw in a window"
};

pub(crate) struct Egl {
    library: &'static DynamicInstance<EGL1_5>,
    display: egl::Display,
    context: egl::Context,
    gl: GlContext,
}

impl Egl {
    /// On the first GPU that will have it, or else on a software renderer.
    pub fn new() -> Result<Self> {
        let library = LIBRARY.get_or_init(|| {
            // SAFETY: the system's libEGL is trusted to be what its name says.
            let loaded = unsafe { DynamicInstance::<EGL1_5>::load_required() };
            loaded.map_err(|error| Error::Gl(format!("EGL cannot be loaded ({error}); {ADVICE}")))
        });
        let library = library.as_ref().map_err(Error::clone)?;
        let devices = devices(library).into_iter().map(|device| (PLATFORM_DEVICE, device));
        let mut routes = devices.chain([(PLATFORM_SURFACELESS, egl::DEFAULT_DISPLAY)]);
        let opened = routes.find_map(|(platform, device)| open(library, platform, device).ok());
        let (display, context) = opened.ok_or_else(|| Error::Gl(format!("EGL has no OpenGL driver; {ADVICE}")))?;
        // SAFETY: both are pointers to C functions, and miniquad casts each to its real type.
        let cast = |function| unsafe { std::mem::transmute::<extern "system" fn(), unsafe extern "C" fn()>(function) };
        ENTRY_POINTS.call_once(|| gl::load_gl_funcs(|name| library.get_proc_address(name).map(cast)));
        Ok(Self { library, display, context, gl: GlContext::new() })
    }

    /// Makes the context current, as the thread may have used another since.
    pub fn gl(&mut self) -> Gl<'_> {
        if self.library.get_current_context() != Some(self.context) {
            let made = self.library.make_current(self.display, None, None, Some(self.context));
            made.expect("the context was current on this thread before");
        }
        &mut self.gl
    }
}

impl Drop for Egl {
    fn drop(&mut self) {
        // Nothing can be done about a failure here.
        self.library
            .make_current(self.display, None, None, None)
            .and(self.library.destroy_context(self.display, self.context))
            .ok();
    }
}

fn devices(library: &DynamicInstance<EGL1_5>) -> Vec<*mut c_void> {
    type QueryDevices = unsafe extern "system" fn(egl::Int, *mut *mut c_void, *mut egl::Int) -> egl::Boolean;
    let Some(query) = library.get_proc_address("eglQueryDevicesEXT") else { return Vec::new() };
    let (mut devices, mut count) = (vec![std::ptr::null_mut(); 16], 0);
    // SAFETY: this is the extension's signature, and it writes no more devices than it is given room for.
    unsafe {
        std::mem::transmute::<extern "system" fn(), QueryDevices>(query)(
            devices.len() as egl::Int,
            devices.as_mut_ptr(),
            &raw mut count,
        )
    };
    devices.truncate(count as usize);
    devices
}

fn open(
    library: &DynamicInstance<EGL1_5>,
    platform: egl::Enum,
    device: *mut c_void,
) -> Result<(egl::Display, egl::Context), egl::Error> {
    // SAFETY: `device` came from EGL for this platform, or is the default.
    let display = unsafe { library.get_platform_display(platform, device, &[egl::ATTRIB_NONE]) }?;
    library.initialize(display)?;
    library.bind_api(egl::OPENGL_API)?;
    let wanted = [egl::SURFACE_TYPE, egl::PBUFFER_BIT, egl::RENDERABLE_TYPE, egl::OPENGL_BIT, egl::NONE];
    let config = library.choose_first_config(display, &wanted)?.ok_or(egl::Error::BadConfig)?;
    let context = library.create_context(display, config, None, &[egl::NONE])?;
    library.make_current(display, None, None, Some(context))?;
    Ok((display, context))
}
