//! A desktop build without the `speakers` feature, which can have no output.

use kira::backend::Renderer;

pub(super) enum Output {}

impl Output {
    pub fn open(_: impl FnOnce(u32) -> Renderer) -> Result<Self, &'static str> {
        Err("limn2d was built without its `speakers` feature")
    }

    pub fn is_live(&self) -> bool {
        match *self {}
    }
}
