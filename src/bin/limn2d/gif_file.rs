//! Writes GIFs.

use std::io::Write;

use color_quant::NeuQuant;
use gif::DisposalMethod;
use limn2d::Image;

use crate::Result;
use crate::arguments::Size;

/// Each frame has its own palette, so unchanged pixels would flicker if they were encoded again. A frame holds only
/// those that changed.
pub struct Gif<W: Write> {
    encoder: gif::Encoder<W>,
    fps: u32,
    written: u32,
    /// The last picture and its frame. Its disposal method depends on the next frame.
    waiting: Option<(Image, gif::Frame<'static>)>,
}

impl<W: Write> Gif<W> {
    pub fn new(file: W, size: Size, fps: u16) -> Result<Self> {
        let mut encoder = gif::Encoder::new(file, size.width.try_into()?, size.height.try_into()?, &[])?;
        encoder.set_repeat(gif::Repeat::Infinite)?;
        Ok(Self { encoder, fps: fps.into(), written: 0, waiting: None })
    }

    pub fn add(&mut self, picture: Image) -> Result {
        let pixels = picture.rgba().as_chunks::<4>().0;
        let shows = |pixel: &[u8; 4]| pixel[3] >= 128;
        let before = self.waiting.as_ref().map(|(before, _)| before.rgba().as_chunks().0);
        // Drawing over a pixel cannot make it transparent.
        let kept = before.filter(|before| before.iter().zip(pixels).all(|(old, new)| shows(new) || !shows(old)));
        let is_new = |index: usize| shows(&pixels[index]) && kept.is_none_or(|kept| kept[index] != pixels[index]);
        let changes: Vec<_> =
            pixels.iter().enumerate().map(|(index, &[r, g, b, _])| is_new(index).then_some([r, g, b, 255])).collect();
        let (palette, indices) = quantise(&changes);
        let (width, height) = (picture.width() as u16, picture.height() as u16);
        let frame = gif::Frame::from_palette_pixels(width, height, indices, palette, Some(CLEAR));
        self.write_waiting(if kept.is_some() { DisposalMethod::Keep } else { DisposalMethod::Background })?;
        self.waiting = Some((picture, frame));
        Ok(())
    }

    fn write_waiting(&mut self, dispose: DisposalMethod) -> Result {
        let Some((_, frame)) = self.waiting.take() else { return Ok(()) };
        // A GIF counts in hundredths of a second, so frames differ in length to keep the average rate.
        let [start, end] = [self.written, self.written + 1].map(|frame| (frame * 100 + self.fps / 2) / self.fps);
        self.written += 1;
        Ok(self.encoder.write_frame(&gif::Frame { delay: (end - start) as u16, dispose, ..frame })?)
    }

    pub fn finish(mut self) -> Result {
        self.write_waiting(DisposalMethod::Background)?;
        Ok(self.encoder.into_inner().map(drop)?)
    }
}

/// The transparent index: the last entry of each palette.
const CLEAR: u8 = 255;

/// A palette of RGB bytes, and each pixel's index in it. Up to 255 colours are kept exactly.
fn quantise(pixels: &[Option<[u8; 4]>]) -> (Vec<u8>, Vec<u8>) {
    /// The quantiser learns badly from fewer samples, and takes one pixel in `STRIDE`.
    const LEAST_SAMPLES: usize = 30_000;
    const STRIDE: usize = 10;
    let mut colors: Vec<_> = pixels.iter().flatten().copied().collect();
    let samples: Vec<_> =
        colors.iter().cycle().take(colors.len().max(LEAST_SAMPLES * STRIDE)).flatten().copied().collect();
    colors.sort_unstable();
    colors.dedup();
    let learnt = (colors.len() > CLEAR.into()).then(|| NeuQuant::new(STRIDE as i32, CLEAR.into(), &samples));
    let exact = || colors.iter().flat_map(|&[r, g, b, _]| [r, g, b]).collect();
    let mut palette = learnt.as_ref().map_or_else(exact, NeuQuant::color_map_rgb);
    palette.resize(256 * 3, 0);
    let index_of = |color| {
        learnt.as_ref().map_or_else(|| colors.partition_point(|other| *other < color), |learnt| learnt.index_of(&color))
    };
    (palette, pixels.iter().map(|pixel| pixel.map_or(CLEAR, |color| index_of(color) as u8)).collect())
}
