//! Encodes one or more pictures as a PNG or a GIF.

use std::io::Write;
use std::path::Path;

use limn2d::Image;

use crate::Result;
use crate::arguments::Size;
use crate::gif_file::Gif;

#[derive(Clone, Copy)]
pub enum Format {
    Png,
    Gif,
}

impl Format {
    /// `None` if the name promises a format that is not written.
    pub fn of(path: &Path) -> Option<Self> {
        match path.extension().unwrap_or_default().to_ascii_lowercase().to_str() {
            Some("gif") => Some(Self::Gif),
            Some("jpg" | "jpeg" | "webp" | "avif" | "bmp" | "tga" | "tif" | "tiff" | "svg" | "mp4" | "webm") => None,
            _ => Some(Self::Png),
        }
    }

    /// Browsers slow a GIF right down if a frame lasts under two hundredths of a second.
    pub fn most_fps(self) -> u16 {
        match self {
            Self::Png => u16::MAX,
            Self::Gif => 50,
        }
    }
}

pub enum Encoder<W: Write> {
    Png(png::Writer<W>),
    Gif(Gif<W>),
}

impl<W: Write> Encoder<W> {
    pub fn new(format: Format, file: W, size: Size, frames: u32, fps: u16) -> Result<Self> {
        match format {
            Format::Png => {
                let mut encoder = png::Encoder::new(file, size.width, size.height);
                encoder.set_color(png::ColorType::Rgba);
                if frames > 1 {
                    encoder.set_animated(frames, 0)?;
                    encoder.set_frame_delay(1, fps)?;
                } else {
                    // Packing a large still any tighter takes longer than loading and drawing it.
                    encoder.set_compression(png::Compression::Fast);
                }
                Ok(Self::Png(encoder.write_header()?))
            }
            Format::Gif => Gif::new(file, size, fps).map(Self::Gif),
        }
    }

    pub fn add(&mut self, picture: Image) -> Result {
        match self {
            Self::Png(writer) => Ok(writer.write_image_data(picture.rgba())?),
            Self::Gif(gif) => gif.add(picture),
        }
    }

    pub fn finish(self) -> Result {
        match self {
            Self::Png(writer) => Ok(writer.finish()?),
            Self::Gif(gif) => gif.finish(),
        }
    }
}
