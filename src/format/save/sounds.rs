//! Describes a scene's `sounds`.

use super::Saver;
use crate::error::Result;
use crate::format::schema::SoundDesc;
use crate::format::syntax::Word;
use crate::scene::Sound;

impl Saver<'_> {
    pub(super) fn sounds(&mut self) -> Result<Vec<(Word, SoundDesc)>> {
        let mut sounds = Vec::new();
        for (name, sound) in &self.scene.sounds {
            let (file, group) = (Some(self.file(sound.clip.path())?), sound.group.as_deref().map(Word::from));
            let desc = SoundDesc { file, group, ..SoundDesc::of(sound, &Sound::new(sound.clip.clone())) };
            sounds.push((name.as_str().into(), desc));
        }
        Ok(sounds)
    }
}
