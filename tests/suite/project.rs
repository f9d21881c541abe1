//! A temporary folder with a scene and its files in it.

use std::path::{Path, PathBuf};

use limn2d::{Diagnostic, Error, Files, Result, Scene};

pub const EVERYTHING: &str = include_str!("everything.ron");

const WAVE: &str = "#version 100
precision mediump float;
varying vec2 uv;
uniform sampler2D Texture;
uniform sampler2D Other;
uniform float Amount;
uniform vec2 Shift;
uniform vec4 Glow;
void main() { gl_FragColor = texture2D(Texture, uv + Shift) * Amount + texture2D(Other, uv) * Glow; }
";

pub struct Project(tempfile::TempDir);

impl Project {
    /// Holds `dot.png`, which is 8x4 and opaque with no two pixels alike, and `wave.frag`.
    pub fn new() -> Self {
        let project = Self(tempfile::tempdir().unwrap());
        let art = image::RgbaImage::from_fn(8, 4, |x, y| [x as u8 * 32, y as u8 * 64, 200, 255].into());
        art.save(project.path("dot.png")).unwrap();
        project.write("wave.frag", WAVE);
        project
    }

    pub fn folder(&self) -> &Path {
        self.0.path()
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder().join(name)
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) -> PathBuf {
        let path = self.path(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(&path, contents).unwrap();
        path
    }

    pub fn read(&self, name: &str) -> Vec<u8> {
        std::fs::read(self.path(name)).unwrap()
    }

    /// Writes `scene.ron`, and loads it.
    pub fn load(&self, scene: impl AsRef<[u8]>) -> Result<Scene> {
        Scene::read(self.write("scene.ron", scene), &mut Files::default())
    }

    pub fn errors(&self, scene: impl AsRef<[u8]>) -> Vec<Diagnostic> {
        match self.load(scene) {
            Err(Error::Invalid(all)) => all,
            Err(other) => panic!("the error has no place: {other}"),
            Ok(_) => panic!("the scene loaded"),
        }
    }

    pub fn warnings(&self, scene: &str) -> Vec<Diagnostic> {
        Scene::read_with_warnings(self.write("scene.ron", scene), &mut Files::default()).unwrap().1
    }
}
