//! `limn2d check`: errors and warnings, for people or for editors.

use std::io::Write;
use std::path::{Path, PathBuf};

use limn2d::{Diagnostic, Error, Files, Headless, Scene};
use serde_json::json;

use crate::{Result, conclude, tell};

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
        let mut compiler = Compiler::default();
        let (mut listed, mut failed) = (Vec::new(), 0);
        for path in &self.scenes {
            let (warnings, outcome) = match Scene::read_with_warnings(path, &mut Files::default()) {
                Ok((scene, warnings)) => (warnings, compiler.compile(&scene)),
                Err(error) => (Vec::new(), Err(error)),
            };
            failed += usize::from(outcome.is_err());
            if self.json {
                listed.extend(warnings.iter().map(as_json));
                listed.extend(outcome.err().iter().flat_map(|error| error_as_json(path, error)));
            } else {
                warnings.iter().for_each(|warning| tell(format_args!("{warning}\n")));
                if conclude(outcome.map_err(Into::into)) != 0 {
                    tell("");
                }
            }
        }
        if self.json {
            writeln!(std::io::stdout(), "{:#}", json!(listed))?;
        }
        match (failed, self.scenes.len()) {
            (0, _) => Ok(()),
            (_, 1) => Err("the scene has mistakes".into()),
            (failed, all) => Err(format!("there are mistakes in {failed} of {all} scenes").into()),
        }
    }
}

/// Compiles scenes' shaders, starting OpenGL only once a scene has any.
#[derive(Default)]
struct Compiler(Option<Option<Headless>>);

impl Compiler {
    fn compile(&mut self, scene: &Scene) -> limn2d::Result<()> {
        if scene.materials().next().is_none() {
            return Ok(());
        }
        let start =
            || Headless::new().inspect_err(|cause| tell(format_args!("note: shaders are not compiled: {cause}"))).ok();
        self.0.get_or_insert_with(start).as_mut().map_or(Ok(()), |gl| gl.check(scene))
    }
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
