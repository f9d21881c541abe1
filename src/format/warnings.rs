//! Warnings for valid but suspicious scenes.

use std::ffi::OsString;
use std::path::{Component, Path, PathBuf};

use rustc_hash::{FxHashMap, FxHashSet};

use super::resolve::Loader;
use crate::error::{Diagnostic, Error, Location, Severity, nearest};
use crate::limits;
use crate::scene::{Camera, Layers, NodeId, Origin, Scene};

impl Loader<'_> {
    pub(super) fn warnings(&self) -> Vec<Diagnostic> {
        let mut warned = FxHashSet::default();
        let all = self
            .case_warnings()
            .into_iter()
            .chain(self.class_warnings())
            .chain(layer_warnings(&self.scene))
            .chain(light_warnings(&self.scene))
            .chain(glyph_warnings(&self.scene));
        all.filter(|(origin, message)| {
            warned.insert((origin.file.clone(), origin.line, origin.column, message.clone()))
        })
        .map(|(origin, message)| self.report.sources.diagnostic(&origin, &message).with_severity(Severity::Warning))
        .chain(self.maps.values().flat_map(|(map, _)| map.warnings.clone()))
        .take(limits::DIAGNOSTICS)
        .map(|mut warning| {
            warning.through = self.chain_to(&warning.location.file);
            warning
        })
        .collect()
    }

    /// Where `file` is first named, then where the file that names it is, and so on up to the scene's own.
    pub(super) fn chain_to(&self, file: &Path) -> Vec<Location> {
        let named_at = |file: &Path| Some(self.report.sources.origin(*self.named_files.get(file)?).location());
        std::iter::successors(named_at(file), |place| named_at(&place.file)).take(limits::INCLUDES).collect()
    }

    /// Paths that work here, and would not on a system that treats letter case the other way.
    fn case_warnings(&self) -> Vec<(Origin, String)> {
        let (mut folders, mut found) = (FxHashMap::default(), Vec::new());
        let scene_file = self.report.sources.path(Default::default());
        for path in self.assets.files.requested().filter(|path| *path != scene_file) {
            // How the scene's own folder is spelt is up to whoever opens it.
            let below_the_scene = path.ancestors().take_while(|part| Some(*part) != scene_file.parent());
            let message = below_the_scene.filter_map(|part| case_mismatch(part, &mut folders)).next();
            let pos = self.named_files.get(path).copied().unwrap_or_default();
            found.extend(message.map(|message| (self.report.sources.origin(pos), message)));
        }
        found
    }
}

/// What is wrong with the last part of `path`. `folders` keeps their names, by their lower-case forms.
fn case_mismatch(path: &Path, folders: &mut FxHashMap<PathBuf, FxHashMap<String, Vec<String>>>) -> Option<String> {
    let Component::Normal(name) = path.components().next_back()? else { return None };
    let name = name.to_str()?;
    let folder = folders.entry(path.parent()?.to_owned()).or_insert_with(|| {
        let mut spellings = FxHashMap::<_, Vec<_>>::default();
        neighbours(path).for_each(|name| spellings.entry(name.to_lowercase()).or_default().push(name));
        spellings
    });
    let spellings = folder.get(&name.to_lowercase())?;
    let other = spellings.iter().filter(|spelling| *spelling != name).min()?;
    Some(match spellings.len() {
        1 => format!("{name:?} is spelt {other:?} on the disk; that fails on Linux and on most web servers"),
        _ => format!("{name:?} and {other:?} differ only in letter case; Windows and macOS cannot keep both"),
    })
}

/// The names in the folder that `path` is in.
fn neighbours(path: &Path) -> impl Iterator<Item = String> {
    let entries = path.parent().and_then(|folder| Path::new(".").join(folder).read_dir().ok());
    entries.into_iter().flatten().flatten().map(|entry| entry.file_name()).flat_map(OsString::into_string)
}

/// For a file that is not there, adds the nearest name to the first part of its path that is missing.
pub(super) fn with_likely_file(error: Error) -> Error {
    let Error::File { path, cause } = &error else { return error };
    let missing = path.ancestors().take_while(|part| part.file_name().is_some() && !part.exists()).last();
    let Some((missing, name)) = missing.and_then(|part| Some((part, part.file_name()?.to_str()?))) else {
        return error;
    };
    let alike =
        |other: &String| strsim::normalized_damerau_levenshtein(&name.to_lowercase(), &other.to_lowercase()) >= 0.6;
    match nearest(name, neighbours(missing)).filter(|other| name.len() < 256 && alike(other)) {
        Some(other) if other.to_lowercase() == name.to_lowercase() => {
            Error::file(path, format_args!("{cause}; did you mean {other:?}? Letter case matters on this system"))
        }
        Some(other) => Error::file(path, format_args!("{cause}; did you mean {other:?}?")),
        None => error,
    }
}

/// Nodes that draw something that no camera sees, and nodes that ask for an outline that no effect gives.
fn layer_warnings(scene: &Scene) -> impl Iterator<Item = (Origin, String)> {
    scene.nodes().filter_map(move |id| {
        let (node, layers) = (&scene[id], scene.seen_layers_of(id));
        let has_outline = scene.layers_of(id) != layers;
        let draws = |camera: &Camera| camera.layers.intersects(layers);
        let rings = |camera: &Camera| camera.outlines().any(|outline| outline.captures(camera, layers, has_outline));
        // A camera with a shader that picks out the OUTLINE layer makes rings of its own.
        let rings_by_shader = |camera: &Camera| {
            draws(camera) && camera.materials().next().is_some() && !camera.layers.intersects(Layers::DEFAULT)
        };
        let has_ring = scene.cameras.iter().any(|camera| rings(camera) || rings_by_shader(camera));
        let casts =
            scene.cameras.iter().filter_map(Camera::lighting).any(|lighting| lighting.shadows.intersects(layers));
        let message = if node.draws() && !has_ring && !casts && !scene.cameras.iter().any(draws) {
            let names: Vec<_> =
                scene.layers().filter(|(_, layer)| layer.intersects(layers)).map(|(name, _)| name).collect();
            format!("no camera sees {}, whose layers are {names:?}", describe(scene, id))
        } else if node.outline.is_some() && !has_ring {
            format!(
                "{} has an `outline`, but no camera that draws it has an `Outline` effect for it",
                describe(scene, id)
            )
        } else if node.layers.is_some_and(|own| own.intersects(Layers::OUTLINE)) && !has_ring {
            format!("{} is on the OUTLINE layer, which no camera's `Outline` effect captures", describe(scene, id))
        } else {
            return None;
        };
        Some((origin(scene, id)?, message))
    })
}

/// Lights that no camera uses.
fn light_warnings(scene: &Scene) -> impl Iterator<Item = (Origin, String)> {
    scene.nodes().filter(|&id| scene.light(id).is_some()).filter_map(|id| {
        let uses = |camera: &Camera| camera.lighting().is_some() && camera.layers.intersects(scene.seen_layers_of(id));
        if scene.cameras.iter().any(uses) {
            return None;
        }
        let node = describe(scene, id);
        Some((origin(scene, id)?, format!("{node} has a `light`, but no camera that sees it has a `Lighting` effect")))
    })
}

/// Text with characters that none of its fonts has.
fn glyph_warnings(scene: &Scene) -> impl Iterator<Item = (Origin, String)> {
    scene.nodes().filter_map(|id| {
        let text = scene[id].text.as_ref()?;
        let words: String = text.runs().map(|run| run.string).collect();
        let message = text.font.as_ref().unwrap_or(&scene.font).missing_glyphs(&words)?;
        Some((origin(scene, id)?, message))
    })
}

/// Where the node is described or, failing that, its nearest ancestor.
fn origin(scene: &Scene, id: NodeId) -> Option<Origin> {
    scene.tree.lineage(id).find_map(|id| scene.tree.notes[id].origin.clone())
}

fn describe(scene: &Scene, id: NodeId) -> String {
    scene.name(id).map_or("this node".to_owned(), |name| format!("the node {name:?}"))
}
