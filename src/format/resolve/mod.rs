//! Takes descriptions; gives a scene. Names become ids and masks, paths become assets, and prefabs are expanded.

mod cameras;
mod drawables;
mod effects;
mod include;
mod lights;
mod materials;
mod nodes;
mod sounds;
mod sprites;
mod ui;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use rustc_hash::FxHashSet;

use self::nodes::Expansion;
use self::sprites::SpriteCache;
use super::report::Report;
use super::schema::SceneDesc;
use super::source::SourcePos;
use super::syntax::{self, Head, Listed, Word};
use super::tilemap;
use super::warnings::with_likely_file;
use crate::assets::{Assets, Files, Image, beside};
use crate::error::{Error, Result};
use crate::limits;
use crate::scene::{Baseline, Layers, Scene};

/// One load of one scene. A method that meets a mistake reports it and gives `None`, and the load carries on.
pub(super) struct Loader<'a> {
    pub scene: Scene,
    pub assets: Assets<'a>,
    pub report: Report,
    /// Where each file was first named.
    pub named_files: BTreeMap<PathBuf, SourcePos>,
    pub maps: tilemap::Loaded,
    pub expanded_maps: tilemap::Expanded,
    /// The cameras' targets.
    targets: Vec<Word>,
    /// Every name in `materials`, even those that failed to load.
    material_names: FxHashSet<Arc<str>>,
    /// Whether the node being resolved is a prefab, whose instances may supply the fields that it lacks.
    may_be_partial: bool,
    expansion: Expansion,
    sprite_cache: SpriteCache,
}

impl<'a> Loader<'a> {
    pub fn load(path: &Path, files: &'a mut Files) -> Result<Self> {
        let mut loader = Self::run(path, Assets::new(files))?;
        loader.scene.baseline = Baseline::of(&loader.scene);
        loader.report.finish().map(|()| loader)
    }

    /// Loads all that can be loaded, and leaves the mistakes in the report. Fails only if the file cannot be read.
    pub fn run(path: &Path, assets: Assets<'a>) -> Result<Self> {
        let text = assets.files.read_text(path)?;
        let mut loader = Self {
            scene: Scene::default(),
            assets,
            report: Report::default(),
            named_files: BTreeMap::new(),
            maps: BTreeMap::new(),
            expanded_maps: tilemap::Expanded::default(),
            targets: Vec::new(),
            material_names: FxHashSet::default(),
            may_be_partial: false,
            expansion: Expansion::default(),
            sprite_cache: SpriteCache::default(),
        };
        let source = loader.report.sources.add(path, text);
        let desc = syntax::read::<SceneDesc>(source, &mut loader.report);
        if let Some(desc) = desc.and_then(|desc| loader.with_includes(desc)) {
            loader.resolve(desc);
        }
        Ok(loader)
    }

    fn resolve(&mut self, desc: SceneDesc) {
        if let Some(size) = desc.size {
            let within_limits = Image::check_size(size.value.x as u32, size.value.y as u32);
            self.report.check(size.pos, within_limits.map_err(Error::Argument));
            self.scene = Scene::new(size.value);
        }
        self.scene = desc.apply(std::mem::take(&mut self.scene));
        self.scene.tree.time = desc.time.unwrap_or_default();
        if let Some(font) = &desc.font {
            self.scene.font = self.font(font);
        }
        self.refuse_repeats("layer", each(&desc.layers));
        for name in each(&desc.layers) {
            self.report.check(name.pos(), self.scene.add_layer(name.text()));
        }
        for (name, action) in each(&desc.actions) {
            let action = self.action(action);
            self.scene.actions.insert(name.text().to_owned(), action);
        }
        for (name, sound) in each(&desc.sounds) {
            let sound = self.sound(sound);
            self.scene.sounds.extend(sound.map(|sound| (name.text().to_owned(), sound)));
        }

        let cameras = each(&desc.cameras);
        self.targets = cameras.iter().filter_map(|camera| camera.target.clone()).collect();
        self.add_materials(each(&desc.materials));
        self.add_cameras(cameras);
        self.add_nodes(desc.nodes.unwrap_or_default(), each(&desc.prefabs));
        if !self.expansion.gave_up {
            self.start_clock(cameras);
            self.refuse_target_cycles(cameras);
        }
    }

    /// Reads the file that `word` names.
    pub fn asset<T>(&mut self, word: &Word, read: impl FnOnce(&mut Assets<'a>, &Path) -> Result<T>) -> Option<T> {
        if self.report.is_full() {
            return None;
        }
        let path = self.path(word);
        let known_files = self.assets.files.requested().len();
        let result = read(&mut self.assets, &path).map_err(with_likely_file);
        if self.assets.files.requested().len() > known_files {
            self.named_files.insert(path, word.pos());
        }
        self.report.check(word.pos(), result)
    }

    pub fn path(&self, word: &Word) -> PathBuf {
        beside(self.report.sources.path(word.pos()), word.text())
    }

    fn layer(&mut self, name: &Word) -> Option<Layers> {
        if self.report.is_full() {
            return None;
        }
        let layer = self.scene.layer(name.text()).map_err(|error| match error {
            Error::Unknown { nearest: None, .. } => error.belonging("declare it in the scene's `layers`"),
            misspelt => misspelt,
        });
        self.report.check(name.pos(), layer)
    }

    fn layers(&mut self, names: &Option<Listed<Word>>) -> Option<Layers> {
        if let Some(extra) = each(names).get(limits::LAYERS) {
            return self.report.refuse(extra.pos(), format_args!("the limit is {} layers", limits::LAYERS));
        }
        Some(names.as_ref()?.iter().filter_map(|name| self.layer(name)).fold(Layers::NONE, |all, layer| all | layer))
    }

    fn target<'w>(&mut self, name: &'w Word) -> Option<&'w str> {
        let known = self.targets.iter().map(Word::text);
        if known.clone().any(|known| known == name.text()) {
            return Some(name.text());
        }
        self.report.refuse(name.pos(), Error::unknown("target", name.text(), known))
    }

    pub fn refuse_repeats<'w>(&mut self, kind: &str, names: impl IntoIterator<Item = &'w Word>) {
        let mut seen = FxHashSet::default();
        for name in names.into_iter().filter(|name| !seen.insert(name.text())) {
            self.report.refuse::<()>(name.pos(), format_args!("the {kind} name {name} is repeated"));
        }
    }

    /// Reports that a description is incomplete, unless an error that is already reported may be the cause.
    pub fn lacks<T>(&mut self, head: Head, message: &str) -> Option<T> {
        if self.may_be_partial || head.has_errors { None } else { self.report.refuse(head.pos, message) }
    }
}

/// The entries of a list that may have been left out.
pub(super) fn each<T>(list: &Option<Listed<T>>) -> &[T] {
    list.as_ref().map_or(&[], |list| list)
}
