//! `limn2d check`: errors and warnings, for people or for editors.

use std::io::Write;
use std::path::{Path, PathBuf};

use limn2d::{Diagnostic, Error, Files, Scene};
use serde_json::json;

use crate::{Result, gl, report_outcome, tell};

#[derive(clap::Args)]
pub struct Check {
    /// The scenes to check
    #[arg(required = true)]
    scenes: Vec<PathBuf>,
    /// Print one JSON array of all errors and warnings to standard output
    #[arg(long)]
    json: bool,
}

impl Check {
    pub fn run(self) -> Result {
        let loads: Vec<_> = self.scenes.iter().map(|path| load(path)).collect();
        if !loads.iter().any(|load| matches!(load, Ok((Some(_), _)))) {
            return self.report(loads, |_| Ok(()));
        }
        gl::with_context(move |gl| match gl {
            Ok(mut gl) => self.report(loads, |scene| gl.check(scene)),
            Err(cause) => self.report(loads, |_| Err(Error::Gl(format!("shaders cannot be checked: {cause}")))),
        })
    }

    fn report(&self, loads: Vec<Load>, mut compile: impl FnMut(&Scene) -> limn2d::Result<()>) -> Result {
        let (mut listed, mut failed) = (Vec::new(), 0);
        for (path, load) in self.scenes.iter().zip(loads) {
            let (warnings, outcome) = match load {
                Ok((scene, warnings)) => (warnings, scene.as_ref().map_or(Ok(()), &mut compile)),
                Err(error) => (Vec::new(), Err(error)),
            };
            failed += usize::from(outcome.is_err());
            if self.json {
                listed.extend(warnings.iter().map(as_json));
                listed.extend(outcome.err().iter().flat_map(|error| error_as_json(path, error)));
            } else {
                warnings.iter().for_each(|warning| tell(format_args!("{warning}\n")));
                if report_outcome(outcome.map_err(Into::into)) != 0 {
                    tell("");
                }
            }
        }
        if self.json {
            writeln!(std::io::stdout(), "{:#}", json!(listed))?;
        }
        match (failed, self.scenes.len()) {
            (0, _) => Ok(()),
            (_, 1) => Err("the scene did not pass".into()),
            (failed, all) => Err(format!("{failed} of {all} scenes did not pass").into()),
        }
    }
}

/// The scene if it has shaders to compile, and its warnings.
type Load = limn2d::Result<(Option<Scene>, Vec<Diagnostic>)>;

fn load(path: &Path) -> Load {
    let (scene, warnings) = Scene::read_with_warnings(path, &mut Files::default())?;
    let has_shaders = scene.materials().next().is_some();
    Ok((has_shaders.then_some(scene), warnings))
}

fn as_json(diagnostic: &Diagnostic) -> serde_json::Value {
    // Only a path that is not Unicode fails.
    serde_json::to_value(diagnostic)
        .unwrap_or_else(|_| json!({"severity": diagnostic.severity, "message": diagnostic.to_string()}))
}

/// An error that has no place of its own is put at the start of the scene.
fn error_as_json(scene: &Path, error: &Error) -> Vec<serde_json::Value> {
    let Error::Invalid(all) = error else {
        let (file, message) = (scene.to_string_lossy(), error.to_string());
        return vec![
            json!({"severity": "error", "file": file, "line": 1, "column": 1, "message": message, "through": []}),
        ];
    };
    all.iter().map(as_json).collect()
}
