//! `limn2d lsp`: the language server.

use limn2d::Headless;

use crate::Result;

#[derive(clap::Args)]
pub struct Lsp {
    /// Many editors pass this. It is the only transport.
    #[arg(long, hide = true)]
    stdio: bool,
}

impl Lsp {
    pub fn run(self) -> Result {
        // A server must open no window, so without EGL it leaves shaders to `limn2d check`.
        Ok(limn2d::serve_language(|scene| Headless::new().map_or(Ok(()), |mut gl| gl.check(scene)))?)
    }
}
