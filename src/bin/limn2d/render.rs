//! `limn2d render`: a picture or an animation of a scene.

use std::io::Write;
use std::path::{Path, PathBuf};

use clap::builder::{PathBufValueParser, TypedValueParser};
use indicatif::{ProgressBar, ProgressStyle};
use limn2d::macroquad::color::BLANK;
use limn2d::{Files, Scene};

use crate::Result;
use crate::animation::{Encoder, Format};
use crate::arguments::{Size, seconds};
use crate::gl::{self, Gl};
use crate::output::Output;

#[derive(clap::Args)]
pub struct Render {
    /// The scene to draw
    scene: PathBuf,
    /// The file to write: a GIF if its name ends in .gif, and otherwise a PNG
    #[arg(short, long, value_name = "FILE", value_parser = PathBufValueParser::new().try_map(known_format))]
    output: PathBuf,
    /// The size in pixels [default: the scene's]
    #[arg(long, value_name = "WxH")]
    size: Option<Size>,
    /// How long the scene runs before the first picture
    #[arg(long, value_name = "SECONDS", default_value_t = 0.0, value_parser = seconds(1e8))]
    time: f64,
    /// Write a looping animation this long, as a GIF or an animated PNG
    #[arg(long, value_parser = seconds(3600.0))]
    seconds: Option<f64>,
    /// The animation's frames a second
    #[arg(long, default_value_t = 25, requires = "seconds", value_parser = clap::value_parser!(u16).range(1..=120))]
    fps: u16,
    /// Draw only the camera with this name, or this target
    #[arg(long, value_name = "NAME")]
    camera: Option<String>,
}

fn known_format(path: PathBuf) -> Result<PathBuf, &'static str> {
    Format::of(&path).map(|_| path).ok_or("only PNG and GIF can be written; end the name in .png or .gif")
}

impl Render {
    /// The first moment of `scene`, at its own size.
    pub fn still(scene: &Path, output: &Path) -> Self {
        Self { scene: scene.into(), output: output.into(), size: None, time: 0.0, seconds: None, fps: 1, camera: None }
    }

    pub fn run(self) -> Result {
        let mut files = Files::default();
        let mut scene = Scene::read(&self.scene, &mut files)?;
        let output = Output::new(&self.output, &files)?;
        if let Some(name) = &self.camera {
            show_alone(&mut scene, name)?;
        }
        gl::with_context(move |gl| {
            let mut gl = gl?;
            gl.check(&scene)?;
            output.write(|file| self.draw(scene, &mut gl, file))
        })
    }

    fn draw(&self, mut scene: Scene, gl: &mut Gl, file: &mut dyn Write) -> Result {
        let (size, start) = (self.size.unwrap_or(Size::of(&scene)), scene.time() + self.time);
        let format = Format::of(&self.output).expect("the name was checked with the arguments");
        let fps = self.fps.min(format.most_fps());
        let frames = self.seconds.map_or(1, |seconds| (seconds * f64::from(fps)).round().max(1.0) as u32);
        let progress = if frames > 1 { ProgressBar::new(frames.into()) } else { ProgressBar::hidden() };
        progress.set_style(ProgressStyle::with_template("{wide_bar} {pos}/{len} frames, {eta} left")?);

        let mut encoder = Encoder::new(format, file, size, frames, fps)?;
        for frame in progress.wrap_iter(0..frames) {
            run_until(&mut scene, start + f64::from(frame) / f64::from(fps));
            encoder.add(gl.render(&mut scene, size)?)?;
        }
        encoder.finish()
    }
}

/// Advances the scene to `time`. The steps shrink to a game's frame near the end, since following cameras and chained
/// tweens depend on the step size.
fn run_until(scene: &mut Scene, time: f64) {
    const STEP: f64 = 1.0 / 64.0;
    while let left @ 1e-7.. = time - scene.time() {
        scene.update((left * STEP).max(STEP).min(left) as f32);
    }
}

/// Leaves one camera drawing to the picture. Those that draw to targets stay, since it may show them.
fn show_alone(scene: &mut Scene, name: &str) -> Result {
    let by_name = scene.cameras.iter().position(|camera| camera.name == name);
    let chosen = by_name.or_else(|| scene.cameras.iter().position(|camera| camera.target.as_deref() == Some(name)));
    let Some(chosen) = chosen else { return Ok(scene.camera(name).map(drop)?) };
    let mut camera = scene.cameras.remove(chosen);
    camera.visible = true;
    if camera.target.take().is_some() {
        camera.clear.get_or_insert(BLANK);
    }
    scene.cameras.retain(|other| other.target.is_some());
    scene.cameras.push(camera);
    Ok(())
}
