//! Decoded pictures.

#[cfg(feature = "jpeg")]
mod jpeg;

use std::fmt;
use std::io::Cursor;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Weak};

use ::image::codecs::png::PngDecoder;
use ::image::metadata::Orientation;
use ::image::{DynamicImage, ImageDecoder, ImageFormat, Limits};
use macroquad::math::{IVec2, Vec2, ivec2, vec2};

use super::{Files, import};
use crate::error::{Error, Result};
use crate::geometry::Area;
use crate::limits;

/// A picture in memory: 8-bit RGBA with straight alpha, top row first. Clones share the pixels.
#[derive(Clone)]
pub struct Image(Arc<Decoded>);

struct Decoded {
    width: u32,
    height: u32,
    rgba: Vec<u8>,
    path: Option<PathBuf>,
}

impl Image {
    /// Reads a PNG or JPEG file, or the first frame of an Aseprite file. It is known by its content.
    pub async fn load(path: impl AsRef<Path>) -> Result<Self> {
        Files::load(path.as_ref(), Self::read).await
    }

    /// Decodes the bytes of a PNG or JPEG file.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        decode(bytes).map(|decoded| Self(Arc::new(decoded))).map_err(Error::Argument)
    }

    /// Wraps `width * height * 4` bytes. Fails on any other count, and on a size that is zero or past the limits.
    pub fn from_rgba(width: u32, height: u32, rgba: Vec<u8>) -> Result<Self> {
        Self::check_size(width, height).map_err(Error::Argument)?;
        if rgba.len() as u64 != u64::from(width) * u64::from(height) * 4 {
            return Err(Error::Argument(format!("{} bytes are not {width}x{height} RGBA pixels", rgba.len())));
        }
        Ok(Self(Arc::new(Decoded { width, height, rgba, path: None })))
    }

    pub(crate) fn read(files: &mut Files, path: &Path) -> Result<Self> {
        let decoded = decode(&files.read(path)?).map_err(|cause| Error::file(path, cause))?;
        Ok(Self(Arc::new(Decoded { path: Some(path.to_owned()), ..decoded })))
    }

    /// Call before allocating for a size that came from outside.
    pub(crate) fn check_size(width: u32, height: u32) -> Result<(), String> {
        let sides_fit = [width, height].iter().all(|side| (1..=limits::SIDE).contains(side));
        if sides_fit && u64::from(width) * u64::from(height) <= limits::PIXELS {
            return Ok(());
        }
        let (side, megapixels) = (limits::SIDE, limits::PIXELS >> 20);
        Err(format!(
            "{width}x{height} is outside the limits: 1 to {side} pixels a side, {megapixels} megapixels in all"
        ))
    }

    /// In pixels.
    pub fn width(&self) -> u32 {
        self.0.width
    }

    /// In pixels.
    pub fn height(&self) -> u32 {
        self.0.height
    }

    /// The whole image as a region.
    pub fn whole(&self) -> Region {
        Region::new(0, 0, self.width() as u16, self.height() as u16)
    }

    /// All the pixels, row by row from the top.
    pub fn rgba(&self) -> &[u8] {
        &self.0.rgba
    }

    /// One pixel. Panics outside the image.
    pub fn pixel(&self, x: u32, y: u32) -> [u8; 4] {
        self.row(y)[x as usize]
    }

    pub(crate) fn row(&self, y: u32) -> &[[u8; 4]] {
        &self.0.rgba.as_chunks().0[(y * self.width()) as usize..][..self.width() as usize]
    }

    /// The file that it came from, if any.
    pub fn path(&self) -> Option<&Path> {
        self.0.path.as_deref()
    }

    pub(crate) fn downgrade(&self) -> WeakImage {
        WeakImage(Arc::downgrade(&self.0))
    }

    /// Differs from that of every other image that is live, or has a live [`WeakImage`].
    pub(crate) fn identity(&self) -> usize {
        Arc::as_ptr(&self.0) as usize
    }
}

/// Tells whether an image is still in use, without keeping its pixels.
pub(crate) struct WeakImage(Weak<Decoded>);

impl WeakImage {
    pub fn is_dropped(&self) -> bool {
        self.0.strong_count() == 0
    }
}

/// Images are equal if one is a clone of the other.
impl PartialEq for Image {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl fmt::Debug for Image {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "Image({}x{}, {:?})", self.width(), self.height(), self.path())
    }
}

fn decode(bytes: &[u8]) -> Result<Decoded, String> {
    let (mut picture, orientation) = match ::image::guess_format(bytes) {
        Ok(ImageFormat::Png) => decode_png(bytes)?,
        #[cfg(feature = "jpeg")]
        Ok(ImageFormat::Jpeg) => jpeg::decode(bytes)?,
        #[cfg(not(feature = "jpeg"))]
        Ok(ImageFormat::Jpeg) => return Err("a JPEG needs the `jpeg` feature".into()),
        Ok(other) => return Err(format!("this is a {} image; export it as PNG", format!("{other:?}").to_uppercase())),
        Err(_) => {
            let unread = || import::unread_format(bytes).unwrap_or("this is not a PNG or JPEG image");
            let image = import::aseprite_image(bytes).ok_or_else(unread)??;
            return Ok(Decoded { width: image.width(), height: image.height(), rgba: image.rgba().into(), path: None });
        }
    };
    picture.apply_orientation(orientation);
    Ok(Decoded { width: picture.width(), height: picture.height(), rgba: picture.into_rgba8().into_raw(), path: None })
}

fn decode_png(bytes: &[u8]) -> Result<(DynamicImage, Orientation), String> {
    let mut decoder = PngDecoder::with_limits(Cursor::new(bytes), Limits::default()).map_err(damaged)?;
    let (width, height) = decoder.dimensions();
    Image::check_size(width, height)?;
    let orientation = decoder.orientation().map_err(damaged)?;
    Ok((DynamicImage::from_decoder(decoder).map_err(damaged)?, orientation))
}

fn damaged(cause: impl fmt::Display) -> String {
    format!("the image is damaged or cut short: {cause}")
}

/// A rectangle of an image, in texels from its top left.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[repr(align(8))] // It is then copied as one word, where the compiler would stall on its parts.
pub struct Region {
    /// The left edge.
    pub x: u16,
    /// The top edge.
    pub y: u16,
    /// The width.
    pub w: u16,
    /// The height.
    pub h: u16,
}

impl Region {
    /// From its top left corner and size.
    pub const fn new(x: u16, y: u16, w: u16, h: u16) -> Self {
        Self { x, y, w, h }
    }

    /// Whether it has any texels, and all of them lie in `image`.
    pub fn fits(self, image: &Image) -> bool {
        let end = (self.corner() + self.extent()).as_uvec2();
        self.w > 0 && self.h > 0 && end.x <= image.width() && end.y <= image.height()
    }

    /// `area` as a region of `image`, if it [fits](Self::fits).
    #[allow(dead_code, reason = "only some importers use it")]
    pub(crate) fn within(image: &Image, area: Area) -> Option<Self> {
        let [x, y, w, h] = [area.min.x, area.min.y, area.size().x, area.size().y].map(|n| u16::try_from(n).ok());
        Some(Self::new(x?, y?, w?, h?)).filter(|region| region.fits(image))
    }

    pub(crate) fn corner(self) -> IVec2 {
        ivec2(self.x.into(), self.y.into())
    }

    pub(crate) fn extent(self) -> IVec2 {
        ivec2(self.w.into(), self.h.into())
    }

    pub(crate) fn size(self) -> Vec2 {
        vec2(self.w.into(), self.h.into())
    }
}
