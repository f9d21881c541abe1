//! Values on the command line that several commands take, or that need checking.

use limn2d::{Scene, limits};

/// The size of a picture, in pixels.
#[derive(Clone, Copy)]
pub struct Size {
    pub width: u32,
    pub height: u32,
}

impl Size {
    pub fn of(scene: &Scene) -> Self {
        Self { width: scene.size.x.round() as u32, height: scene.size.y.round() as u32 }
    }
}

impl std::str::FromStr for Size {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let sides =
            text.split_once(['x', 'X', '×']).and_then(|(width, height)| width.parse().ok().zip(height.parse().ok()));
        let (width, height) = sides.ok_or("expected a width and a height, such as 1920x1080")?;
        let sides_fit = [width, height].iter().all(|side| (1..=limits::SIDE).contains(side));
        if sides_fit && u64::from(width) * u64::from(height) <= limits::PIXELS {
            return Ok(Self { width, height });
        }
        Err(format!("the limits are 1 to {} pixels a side, and {} megapixels", limits::SIDE, limits::PIXELS >> 20))
    }
}

/// A parser for seconds from 0 to `most`.
pub fn seconds(most: f64) -> impl Fn(&str) -> Result<f64, String> + Clone {
    move |text| {
        let seconds = text.parse().ok().filter(|seconds| (0.0..=most).contains(seconds));
        seconds.ok_or_else(|| format!("expected seconds from 0 to {most}"))
    }
}
