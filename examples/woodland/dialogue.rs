//! The owl's speech, typed out a page at a time.

use limn2d::{Result, Scene};

const LETTERS_A_SECOND: f32 = 70.0;

#[derive(Default)]
pub struct Dialogue {
    /// The page that is showing, and those to come.
    pages: &'static [&'static str],
    letters: f32,
}

impl Dialogue {
    pub fn new(pages: &'static [&'static str]) -> Self {
        Self { pages, letters: 0.0 }
    }

    pub fn is_open(&self) -> bool {
        !self.pages.is_empty()
    }

    /// `skip` finishes the page or, if it is finished, turns it.
    pub fn update(&mut self, skip: bool, seconds: f32) {
        let [page, rest @ ..] = self.pages else { return };
        let finished = self.letters as usize >= page.chars().count();
        match (skip, finished) {
            (true, true) => *self = Self::new(rest),
            (true, false) => self.letters = f32::INFINITY,
            (false, _) => self.letters += LETTERS_A_SECOND * seconds,
        }
    }

    pub fn show(&self, scene: &mut Scene) -> Result<()> {
        let page = self.pages.first().unwrap_or(&"");
        scene.node_mut("dialogue")?.visible = self.is_open();
        scene.node_mut("speech")?.set_text(String::from_iter(page.chars().take(self.letters as usize)));
        Ok(())
    }
}
