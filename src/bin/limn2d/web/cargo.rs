//! Has Cargo build a package for the browser.

use std::fs;
use std::io::BufReader;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use cargo_metadata::{Message, Metadata, MetadataCommand};

use crate::Result;
use crate::project::failure;

const TARGET: &str = "wasm32-unknown-unknown";
/// The `web` profile: a release build that is small to download.
const PROFILE: [&str; 6] =
    ["inherits='release'", "opt-level='z'", "lto='fat'", "codegen-units=1", "panic='abort'", "strip=true"];
/// The JavaScript that crates expect the page to have, in the order that it must run.
const GLUE: [(&str, &str); 2] = [("miniquad", "js/gl.js"), ("quad-snd", "js/audio.js")];

pub struct Package {
    folder: PathBuf,
    metadata: Metadata,
}

pub struct Program {
    pub name: String,
    pub wasm: Vec<u8>,
}

impl Package {
    pub fn open(folder: &Path) -> Result<Self> {
        let for_the_web = ["--filter-platform", TARGET].map(String::from);
        let metadata = MetadataCommand::new().current_dir(folder).other_options(for_the_web).exec()?;
        Ok(Self { folder: folder.to_owned(), metadata })
    }

    pub fn build(&self, example: Option<&str>, bin: Option<&str>) -> Result<Program> {
        let mut cargo = Command::new(std::env::var_os("CARGO").unwrap_or("cargo".into()));
        cargo.current_dir(&self.folder).stdout(Stdio::piped());
        cargo.args(["rustc", "--target", TARGET, "--profile=web", "--message-format=json-render-diagnostics"]);
        cargo.args(PROFILE.map(|setting| format!("--config=profile.web.{setting}")));
        cargo.arg(example.map_or_else(|| format!("--bin={}", bin.unwrap_or("*")), |name| format!("--example={name}")));
        // quad-snd does not say which module its imports come from, which the linker otherwise refuses.
        cargo.args(["--", "-Clink-arg=--allow-undefined"]);
        // Otherwise the linker pads every address to five bytes.
        cargo.arg("-Clink-arg=--compress-relocations");
        // The deepest scene takes more than the usual 1 MiB of stack to load.
        cargo.arg(format!("-Clink-arg=-zstack-size={}", 8 << 20));

        let mut running = cargo.spawn()?;
        let messages = Message::parse_stream(BufReader::new(running.stdout.take().expect("it is piped")));
        let programs = messages.map_while(Result::ok).filter_map(|message| match message {
            Message::CompilerArtifact(artifact) => Some((artifact.target.name, artifact.executable?)),
            _ => None,
        });
        match (programs.last(), running.wait()?.success()) {
            (Some((name, path)), true) => Ok(Program { name, wasm: fs::read(path)? }),
            _ => Err(format!("Cargo built no program. If the target is missing: rustup target add {TARGET}").into()),
        }
    }

    /// The scripts of the very versions that the program is built with.
    pub fn glue(&self) -> Result<Vec<u8>> {
        let mut glue = Vec::new();
        for (name, script) in GLUE {
            if let Some(package) = self.metadata.packages.iter().find(|package| package.name == name) {
                let path = package.manifest_path.as_std_path().with_file_name(script);
                glue.extend(fs::read(&path).map_err(|cause| failure("read", &path, cause))?);
                glue.push(b'\n');
            }
        }
        Ok(glue)
    }
}
