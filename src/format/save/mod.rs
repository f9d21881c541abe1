//! Takes a scene; gives RON that loads back to the same picture. Only what differs from a default is written.

mod cameras;
mod drawables;
mod lights;
mod materials;
mod nodes;
mod sounds;
mod ui;

use std::collections::BTreeSet;
use std::path::{Component, Path, PathBuf};
use std::rc::Rc;

use rustc_hash::FxHashMap;

use self::materials::MaterialNames;
use super::actions;
use super::schema::SceneDesc;
use super::syntax::{Listed, Word, Writer};
use crate::assets::{Font, Image, replace_file, tidy};
use crate::error::{Error, Result};
use crate::scene::{Layers, NodeId, Scene};

impl Scene {
    /// The scene as it is now, as the text of a scene file that will be kept in `folder`.
    ///
    /// Fails if that would not load: if the scene uses an image, font or shader that came from no file, a target that
    /// no camera has or a region outside its image, or holds a number that is not finite.
    pub fn to_ron(&self, folder: impl AsRef<Path>) -> Result<String> {
        let desc = Saver::new(self, folder.as_ref()).describe()?;
        let mut out = Writer::default();
        out.variant::<SceneDesc>("Scene", &desc)
            .map_err(|_| unsavable(format_args!("a `{}` is not finite", out.last_field)))?;
        Ok(out.text + "\n")
    }

    /// One node as it is now, without its children, to paste into the scene file that describes it or else this scene's.
    #[cfg(all(feature = "inspector", not(target_arch = "wasm32")))]
    pub(crate) fn node_to_ron(&self, id: NodeId) -> Result<String> {
        use super::schema::NodeDesc;
        use super::syntax::Syntax;
        let source = self.source(id).map(|place| place.file);
        let in_ron = source.filter(|file| file.extension().is_some_and(|its| its.eq_ignore_ascii_case("ron")));
        let file = in_ron.or_else(|| Some(self.file.as_ref()?.path.clone())).unwrap_or_default();
        let mut saver = Saver::new(self, file.parent().unwrap_or(Path::new("")));
        let desc = saver.node(&self[id], &self.tree.notes[id], &mut Default::default())?;
        let mut out = Writer::default();
        NodeDesc::write(&desc, &mut out)
            .map_err(|_| unsavable(format_args!("a `{}` is not finite", out.last_field)))?;
        Ok(out.text)
    }

    /// Writes [`Self::to_ron`] to a file. If that fails, a file that was there is left as it was.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<()> {
        let path = path.as_ref();
        let text = self.to_ron(path.parent().unwrap_or(Path::new("")))?;
        replace_file(path, text.as_bytes()).map_err(|cause| Error::file(path, cause))
    }
}

struct Saver<'a> {
    scene: &'a Scene,
    folder: PathBuf,
    /// Each asset's path as it is written.
    files: FxHashMap<&'a Path, Word>,
    materials: MaterialNames<'a>,
    /// For unnamed nodes that cameras follow.
    lent_names: FxHashMap<NodeId, Word>,
    /// Names that siblings share.
    shared_names: BTreeSet<&'a str>,
}

impl<'a> Saver<'a> {
    fn new(scene: &'a Scene, folder: &Path) -> Self {
        Self {
            scene,
            folder: full_path(folder),
            files: FxHashMap::default(),
            materials: MaterialNames::of(scene),
            lent_names: FxHashMap::default(),
            shared_names: BTreeSet::new(),
        }
    }

    fn describe(mut self) -> Result<SceneDesc> {
        let scene = self.scene;
        let declared = scene.layers().skip(Layers::BUILT_IN.len()).map(|(name, _)| name.into());
        let actions = scene.actions.iter().map(|(name, action)| (name.as_str().into(), actions::describe(action)));
        // In this order, since each may add to what the later ones hold.
        let cameras = self.cameras()?;
        let nodes = self.children(scene.tree.root, 0)?;
        let prefabs = self.prefabs()?;
        let materials = self.materials()?;
        Ok(SceneDesc {
            size: Some(scene.size.into()),
            font: if scene.font.is_built_in() { None } else { Some(self.font(&scene.font)?) },
            time: unless(0.0, scene.time()),
            layers: listed(declared.collect()),
            actions: listed(actions.collect()),
            sounds: listed(self.sounds()?),
            materials: listed(materials),
            cameras: listed(cameras),
            prefabs: listed(prefabs),
            nodes: listed(nodes),
            ..SceneDesc::of(scene, &Scene::default())
        })
    }

    fn layers(&self, mask: Layers) -> Listed<Word> {
        Rc::new(self.scene.layers().filter(|(_, layer)| layer.intersects(mask)).map(|(name, _)| name.into()).collect())
    }

    fn image(&mut self, image: &'a Image) -> Result<Word> {
        let made_in_code = || unsavable(format_args!("a {}x{} image came from no file", image.width(), image.height()));
        self.file(image.path().ok_or_else(made_in_code)?)
    }

    fn target(&self, name: &str) -> Result<Word> {
        match self.scene.cameras.iter().filter(|camera| camera.target.as_deref() == Some(name)).count() {
            1 => Ok(name.into()),
            count => Err(unsavable(format_args!("the target {name:?} needs one camera, and has {count}"))),
        }
    }

    fn font(&mut self, font: &'a Font) -> Result<Listed<Word>> {
        let paths = font.paths().map(|path| self.file(path.ok_or_else(|| unsavable("a font came from no file"))?));
        paths.collect::<Result<_>>().map(Rc::new)
    }

    fn file(&mut self, path: &'a Path) -> Result<Word> {
        if !self.files.contains_key(path) {
            let folder = full_path(path.parent().unwrap_or(Path::new("")));
            let relative = relative_path(&self.folder, &folder).join(path.file_name().unwrap_or_default());
            let text = relative.to_str().ok_or_else(|| unsavable(format_args!("the path {path:?} is not Unicode")))?;
            self.files.insert(path, text.replace('\\', "/").as_str().into());
        }
        Ok(self.files[path].clone())
    }
}

fn unsavable(cause: impl std::fmt::Display) -> Error {
    Error::Argument(format!("the scene cannot be saved: {cause}"))
}

/// `None` for an empty list, which is then left out.
fn listed<T>(list: Vec<T>) -> Option<Listed<T>> {
    (!list.is_empty()).then(|| Rc::new(list))
}

fn unless<T: PartialEq>(default: T, value: T) -> Option<T> {
    (value != default).then_some(value)
}

/// With links followed, since `..` leads out of where a link points. A folder of embedded files need not exist.
fn full_path(folder: &Path) -> PathBuf {
    let folder = Path::new(".").join(folder);
    folder.canonicalize().unwrap_or_else(|_| tidy(&std::path::absolute(&folder).unwrap_or(folder)))
}

/// The path that leads from one folder to another.
fn relative_path(from: &Path, to: &Path) -> PathBuf {
    let common = from.components().zip(to.components()).take_while(|(a, b)| a == b).count();
    from.components().skip(common).map(|_| Component::ParentDir).chain(to.components().skip(common)).collect()
}
