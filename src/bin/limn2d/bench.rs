//! `limn2d bench`: how long a scene's frames take.

use std::io::Write;
use std::path::PathBuf;
use std::time::Instant;

use limn2d::{Files, Headless, Scene};
use serde_json::json;

use crate::Result;
use crate::arguments::Size;

/// Untimed frames, in which art is uploaded and shaders are compiled.
const WARM_UP: u32 = 4;

#[derive(clap::Args)]
pub struct Bench {
    /// The scene to time
    scene: PathBuf,
    /// How many frames to time
    #[arg(long, value_name = "N", default_value_t = 60, value_parser = clap::value_parser!(u32).range(1..=1_000_000))]
    frames: u32,
    /// The size in pixels [default: the scene's]
    #[arg(long, value_name = "WxH")]
    size: Option<Size>,
    /// Leave the nodes still, instead of moving each top-level one every frame
    #[arg(long)]
    still: bool,
    /// Print the figures as JSON
    #[arg(long)]
    json: bool,
}

impl Bench {
    pub fn run(self) -> Result {
        let start = Instant::now();
        let mut scene = Scene::read(&self.scene, &mut Files::default())?;
        let load_ms = milliseconds_since(start);

        let mut gl = Headless::new()?;
        let Size { width, height } = self.size.unwrap_or(Size::of(&scene));
        let moving: Vec<_> = scene.children(None).filter(|_| !self.still).collect();
        let (mut cpu_times, mut frame_times, mut stats) = (Vec::new(), Vec::new(), Default::default());
        for frame in 0..WARM_UP + self.frames {
            let start = Instant::now();
            scene.update(1.0 / 60.0);
            let step = if frame % 2 == 0 { 1.0 } else { -1.0 };
            for &id in &moving {
                scene[id].position.x += step;
            }
            stats = gl.draw(&scene, width, height)?;
            let cpu_ms = milliseconds_since(start);
            gl.finish();
            if frame >= WARM_UP {
                frame_times.push(milliseconds_since(start));
                cpu_times.push(cpu_ms);
            }
        }

        let figures = [
            ("frame_ms", json!(median(frame_times))),
            ("cpu_ms", json!(median(cpu_times))),
            ("load_ms", json!(load_ms)),
            ("draw_calls", json!(stats.draw_calls)),
            ("passes", json!(stats.passes)),
            ("nodes", json!(scene.nodes().count())),
            ("frames", json!(self.frames)),
            ("size", json!([width, height])),
            ("renderer", json!(gl.renderer())),
        ];
        let mut out = std::io::stdout();
        if self.json {
            return Ok(writeln!(out, "{}", serde_json::Value::from_iter(figures))?);
        }
        Ok(figures.iter().try_for_each(|(name, value)| writeln!(out, "{name:<11}{value}"))?)
    }
}

/// To the microsecond.
fn milliseconds_since(start: Instant) -> f64 {
    start.elapsed().as_micros() as f64 / 1000.0
}

/// The middle one, or the later of the two in the middle.
fn median(mut times: Vec<f64>) -> f64 {
    times.sort_by(f64::total_cmp);
    times[times.len() / 2]
}
