//! Takes a scene's description; gives it merged with those of the scenes that it includes.

use std::path::PathBuf;
use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Loader, each};
use crate::assets::tidy;
use crate::format::schema::SceneDesc;
use crate::format::syntax::{self, Description, Listed, Word};
use crate::limits;

#[derive(Default)]
struct Included {
    /// Each after those that it includes, so that later ones win.
    scenes: Vec<SceneDesc>,
    /// A file that is included twice is taken once.
    seen: FxHashSet<PathBuf>,
    /// The files being read, outermost first.
    open: Vec<PathBuf>,
}

impl Loader<'_> {
    /// `None` if an included file cannot be read, since all that it declares would then be reported as unknown.
    pub(super) fn with_includes(&mut self, scene: SceneDesc) -> Option<SceneDesc> {
        let mut included = Included::default();
        self.gather(scene, tidy(self.report.sources.path(Default::default())), &mut included)?;
        included.scenes.into_iter().reduce(merge)
    }

    fn gather(&mut self, scene: SceneDesc, path: PathBuf, included: &mut Included) -> Option<()> {
        included.open.push(path);
        let paths: Vec<_> = each(&scene.include).iter().take(limits::INCLUDES).map(|file| self.path(file)).collect();
        self.assets.files.foresee(paths);
        for file in each(&scene.include) {
            let path = tidy(&self.path(file));
            if let Some(first) = included.open.iter().position(|open| *open == path) {
                let names = included.open[first..].iter().chain([&path]).filter_map(|path| path.file_name());
                let cycle = names.map(|name| format!("{name:?}")).collect::<Vec<_>>().join(" includes ");
                return self.report.refuse(file.pos(), format_args!("scenes form a cycle: {cycle}"));
            }
            if !included.seen.insert(path.clone()) {
                continue;
            }
            if included.seen.len() > limits::INCLUDES {
                return self
                    .report
                    .refuse(file.pos(), format_args!("the limit is {} included files", limits::INCLUDES));
            }
            let text = self.asset(file, |assets, path| assets.files.read_text(path))?;
            self.named_files.insert(self.path(file), file.pos());
            let source = self.report.sources.add_included(&self.path(file), text, file.pos());
            let inner = syntax::read::<SceneDesc>(source, &mut self.report)?;
            self.gather(inner, path, included)?;
        }
        included.open.pop();
        included.scenes.push(scene);
        Some(())
    }
}

/// Settings and the entries of maps are `later`'s where it has them. Lists are joined.
fn merge(mut earlier: SceneDesc, mut later: SceneDesc) -> SceneDesc {
    later.layers = join(earlier.layers.take(), later.layers, |layer| Some(layer), |_, _| {});
    later.nodes = join(earlier.nodes.take(), later.nodes, |node| node.name.as_ref(), |_, _| {});
    later.cameras =
        join(earlier.cameras.take(), later.cameras, |camera| camera.name.as_ref(), Description::inherit_fields);
    later.include_fields(&earlier);
    later
}

/// One list after the other, except that an entry of `later` takes the place of one of `earlier` with the same name.
fn join<T: Clone>(
    earlier: Option<Listed<T>>,
    later: Option<Listed<T>>,
    name: fn(&T) -> Option<&Word>,
    inherit: fn(&mut T, &T),
) -> Option<Listed<T>> {
    let Some(mut all) = earlier.map(Rc::unwrap_or_clone) else { return later };
    let named = all.iter().enumerate().filter_map(|(index, entry)| Some((name(entry)?.shared(), index)));
    let mut places: FxHashMap<_, _> = named.collect();
    for mut entry in later.map(Rc::unwrap_or_clone).unwrap_or_default() {
        // A place is taken only once, so that a name repeated within one file is still reported.
        match name(&entry).and_then(|name| places.remove(name.text())) {
            Some(index) => {
                inherit(&mut entry, &all[index]);
                all[index] = entry;
            }
            None => all.push(entry),
        }
    }
    Some(Rc::new(all))
}
