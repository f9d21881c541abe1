//! Takes a JPEG file; gives its pixels and the way that they must be turned.
//!
//! The `image` crate wraps the same decoder, but adds a second copy of its header parser and its scaled decoding to a
//! web build.

use image::metadata::Orientation;
use image::{DynamicImage, ImageBuffer};
use zune_jpeg::JpegDecoder;
use zune_jpeg::zune_core::bytestream::ZCursor;
use zune_jpeg::zune_core::colorspace::ColorSpace;
use zune_jpeg::zune_core::options::DecoderOptions;

use super::{Image, damaged};

pub(super) fn decode(bytes: &[u8]) -> Result<(DynamicImage, Orientation), String> {
    // The decoder paints what is missing grey instead of failing.
    if !is_whole(bytes) {
        return Err("the image is cut short".to_owned());
    }
    // Our own check of the size has the better message.
    let options = DecoderOptions::default().set_strict_mode(false).set_max_width(usize::MAX).set_max_height(usize::MAX);
    let mut headers = JpegDecoder::new_with_options(ZCursor::new(bytes), options);
    headers.decode_headers().map_err(damaged)?;
    let (width, height) = headers.dimensions().expect("the headers are decoded");
    let (width, height) = (width as u32, height as u32);
    Image::check_size(width, height)?;
    let orientation = headers.exif().and_then(|exif| Orientation::from_exif_chunk(exif));

    let colors = match headers.input_colorspace() {
        Some(kept @ (ColorSpace::Luma | ColorSpace::LumaA | ColorSpace::RGBA)) => kept,
        _ => ColorSpace::RGB,
    };
    let mut decoder = JpegDecoder::new_with_options(ZCursor::new(bytes), options.jpeg_set_out_colorspace(colors));
    let mut samples = vec![0; width as usize * height as usize * colors.num_components()];
    decoder.decode_into(&mut samples).map_err(damaged)?;
    let picture = match colors {
        ColorSpace::Luma => ImageBuffer::from_raw(width, height, samples).map(DynamicImage::ImageLuma8),
        ColorSpace::LumaA => ImageBuffer::from_raw(width, height, samples).map(DynamicImage::ImageLumaA8),
        ColorSpace::RGBA => ImageBuffer::from_raw(width, height, samples).map(DynamicImage::ImageRgba8),
        _ => ImageBuffer::from_raw(width, height, samples).map(DynamicImage::ImageRgb8),
    };
    Ok((picture.expect("the samples were sized for it"), orientation.unwrap_or(Orientation::NoTransforms)))
}

/// Whether its segments lead to an end marker. Anything may follow that, such as the video of a phone's motion photo.
fn is_whole(mut bytes: &[u8]) -> bool {
    loop {
        let skipped = match *bytes {
            [0xFF, 0xD9, ..] => return true,
            // These segments give their length, so a thumbnail inside one is skipped with it.
            [0xFF, 0xC0..=0xCF | 0xDA..=0xFE, high, low, ..] => 2 + usize::from(u16::from_be_bytes([high, low])),
            _ => 1,
        };
        let Some(rest) = bytes.get(skipped..) else { return false };
        bytes = rest;
    }
}
