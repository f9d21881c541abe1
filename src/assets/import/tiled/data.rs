//! Takes a tile layer's `<data>` in any encoding; gives the gids of its cells.

use std::io::Read;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use macroquad::math::{IVec2, ivec2};

use super::element::Element;
use super::missing::Missing;
use crate::assets::import::budget::Budget;
use crate::assets::map::{Tile, Tileset};
use crate::error::{Result, shorten};
use crate::geometry::Area;
use crate::limits;

/// A rectangle of cells: a whole layer, or a chunk of an infinite one.
pub struct Block<'a> {
    pub area: Area,
    /// The `<data>`, which says how `content` is encoded.
    data: Element<'a>,
    content: Element<'a>,
}

#[derive(Clone, Copy)]
enum Encoding {
    Csv,
    Base64,
}

#[derive(Clone, Copy)]
enum Compression {
    None,
    Zlib,
    Gzip,
    Zstd,
}

impl<'a> Block<'a> {
    /// The blocks of a `<layer>`, not yet decoded.
    pub fn all(layer: Element<'a>, infinite: bool, budget: &mut Budget) -> Result<Vec<Self>> {
        let data = layer.child("data").ok_or_else(|| layer.error("this layer has no `data`"))?;
        let mut block = |sized: Element, content| {
            let reach = limits::MAP_REACH;
            let min = ivec2(sized.within_or("x", -reach, reach, 0)?, sized.within_or("y", -reach, reach, 0)?);
            let size = ivec2(sized.within("width", 0, reach - min.x)?, sized.within("height", 0, reach - min.y)?);
            budget.spend(size.as_u64vec2().element_product()).map_err(|cause| sized.error(cause))?;
            Ok(Self { area: Area::sized(min, size), data, content })
        };
        let is_blank = || data.children().next().is_none() && data.text().trim().is_empty();
        if data.child("chunk").is_some() || infinite && is_blank() {
            data.all("chunk").map(|chunk| block(chunk, chunk)).collect()
        } else {
            Ok(vec![block(layer, data)?])
        }
    }

    /// Row by row. Fails unless there is one for each cell. Those that `tileset` lacks become empty cells.
    pub fn gids(&self, tileset: &Tileset, shows: bool, missing: &mut Missing) -> Result<Vec<u32>> {
        let size = self.area.size();
        let count = size.element_product() as usize;
        let mut gids: Vec<u32> = match self
            .data
            .choice("encoding", &[("csv", Encoding::Csv), ("base64", Encoding::Base64)])?
        {
            Some(Encoding::Csv) => self.csv_gids(count)?,
            Some(Encoding::Base64) => self.binary_gids(count)?,
            None if self.data.is_json() => self.csv_gids(count)?,
            None => self.content.all("tile").map(|tile| Ok(tile.whole("gid")?.unwrap_or(0))).collect::<Result<_>>()?,
        };
        if gids.len() != count {
            let found = if gids.len() > count { "more".to_owned() } else { format!("only {}", gids.len()) };
            return Err(self
                .content
                .error(format!("{}x{} cells need {count} tiles, but there are {found}", size.x, size.y)));
        }
        let mut reported = None;
        for (gid, index) in gids.iter_mut().zip(0..) {
            let Some(tile) = Tile::from_gid(*gid).filter(|&tile| !tileset.has(tile)) else { continue };
            *gid = 0;
            if reported.replace(tile.id()) != Some(tile.id()) {
                let cell = self.area.min + ivec2(index % size.x, index / size.x);
                missing.tile(tile, shows, |message| self.content.error(format!("cell {cell}: {message}")))?;
            }
        }
        Ok(gids)
    }

    /// The cells that are not empty, given [`Self::gids`].
    pub fn tiles(&self, gids: &[u32]) -> impl Iterator<Item = (IVec2, Tile)> {
        let Area { min, max } = self.area;
        gids.chunks((max.x - min.x).max(1) as usize).zip(min.y..).flat_map(move |(row, y)| {
            row.iter().zip(min.x..).filter_map(move |(&gid, x)| Some((ivec2(x, y), Tile::from_gid(gid)?)))
        })
    }

    fn csv_gids(&self, count: usize) -> Result<Vec<u32>> {
        let text = self.content.text();
        let entries = text.trim().as_bytes().split_inclusive(|&byte| byte == b',').take(count + 1);
        let gid = |(index, entry): (usize, &[u8])| {
            let digits = entry.strip_suffix(b",").unwrap_or(entry).trim_ascii();
            let add = |sum: u32, &digit: &u8| sum.checked_mul(10)?.checked_add(char::from(digit).to_digit(10)?);
            digits.iter().try_fold(0, add).filter(|_| !digits.is_empty()).ok_or_else(|| {
                let written = shorten(&String::from_utf8_lossy(digits), 60);
                self.content.error(format!("entry {} of the tile data, {written:?}, is not a tile number", index + 1))
            })
        };
        entries.enumerate().map(gid).collect()
    }

    fn binary_gids(&self, count: usize) -> Result<Vec<u32>> {
        use Compression::{Gzip, None, Zlib, Zstd};
        let damaged = |cause: &dyn std::fmt::Display| self.content.error(format!("the tile data is damaged: {cause}"));
        let packed = base64(self.content)?;
        let compression =
            self.data.choice("compression", &[("", None), ("zlib", Zlib), ("gzip", Gzip), ("zstd", Zstd)])?;
        let reader: Box<dyn Read> = match compression.unwrap_or(None) {
            None => Box::new(&packed[..]),
            Zlib => Box::new(flate2::bufread::ZlibDecoder::new(&packed[..])),
            Gzip => Box::new(flate2::bufread::GzDecoder::new(&packed[..])),
            Zstd => Box::new(ruzstd::decoding::StreamingDecoder::new(&packed[..]).map_err(|cause| damaged(&cause))?),
        };
        let mut bytes = Vec::new();
        // One gid too many shows that the data is too long, without unpacking the rest.
        reader.take(4 * (count as u64 + 1)).read_to_end(&mut bytes).map_err(|cause| damaged(&cause))?;
        Ok(bytes.as_chunks().0.iter().map(|gid| u32::from_le_bytes(*gid)).collect())
    }
}

/// The bytes that the element's text encodes.
pub fn base64(element: Element) -> Result<Vec<u8>> {
    let mut digits = element.text().into_owned().into_bytes();
    digits.retain(|byte| !byte.is_ascii_whitespace());
    STANDARD.decode(digits).map_err(|cause| element.error(format!("the base64 is damaged: {cause}")))
}
