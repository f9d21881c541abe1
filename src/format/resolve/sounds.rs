//! A scene's `sounds`.

use super::Loader;
use crate::assets::Assets;
use crate::format::schema::SoundDesc;
use crate::scene::Sound;

impl Loader<'_> {
    pub(super) fn sound(&mut self, desc: &SoundDesc) -> Option<Sound> {
        let Some(file) = &desc.file else { return self.lacks(desc.head, "a sound needs a `file`") };
        let group = desc.group.as_ref().map(|group| group.text().to_owned());
        Some(desc.apply(Sound { group, ..Sound::new(self.asset(file, Assets::clip)?) }))
    }
}
