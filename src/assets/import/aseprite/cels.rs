//! Takes a cel's compressed pixels or tiles; gives RGBA.

use std::io::Read;

use aseprite_loader::binary::chunks::cel::CelContent;
use aseprite_loader::binary::chunks::layer::{LayerChunk, LayerFlags};
use aseprite_loader::binary::chunks::tileset::TilesetChunk;
use aseprite_loader::binary::color_depth::ColorDepth;
use macroquad::math::{UVec2, uvec2};

use super::document::{Document, Palette};
use crate::limits;

/// A cel's pixels, row by row.
pub struct Picture {
    pub size: UVec2,
    pub texels: Vec<[u8; 4]>,
}

/// A cel that holds its own content, with all that gives its bytes their meaning.
pub struct Source<'a> {
    pub document: &'a Document<'a>,
    pub layer: &'a LayerChunk<'a>,
    pub palette: &'a Palette,
    pub content: &'a CelContent<'a>,
}

impl Source<'_> {
    /// The pixels that decoding it makes. Fails if they are too many for one image.
    pub fn cost(&self) -> Result<u64, String> {
        let area = |width: u16, height: u16| u64::from(width) * u64::from(height);
        let pixels = match *self.content {
            CelContent::Image(ref image) => area(image.width, image.height),
            CelContent::CompressedTilemap { width, height, .. } => {
                let tileset = self.tileset()?;
                let tiles = area(width, height) + u64::from(tileset.number_of_tiles);
                tiles.saturating_mul(area(tileset.width, tileset.height))
            }
            _ => 0,
        };
        let over = || format!("it is over the limit of {} megapixels", limits::PIXELS >> 20);
        (pixels <= limits::PIXELS).then_some(pixels).ok_or_else(over)
    }

    /// Call [`Self::cost`] first.
    pub fn decode(&self) -> Result<Picture, String> {
        match *self.content {
            CelContent::Image(ref image) => {
                let size = uvec2(image.width.into(), image.height.into());
                Ok(Picture { size, texels: self.texels(image.data, image.compressed, size.element_product())? })
            }
            CelContent::CompressedTilemap {
                width,
                height,
                bits_per_tile: 32,
                bitmask_tile_id,
                bitmask_x_flip,
                bitmask_y_flip,
                bitmask_diagonal_flip,
                data,
            } => {
                // The file has the x mask first, which the parser calls y.
                let flips = [bitmask_y_flip, bitmask_x_flip, bitmask_diagonal_flip];
                self.lay_tiles(uvec2(width.into(), height.into()), data, bitmask_tile_id, flips)
            }
            _ => Err("it is of a kind that is not read".to_owned()),
        }
    }

    fn tileset(&self) -> Result<&TilesetChunk<'_>, String> {
        let tileset = self.layer.tileset_index.and_then(|id| self.document.tilesets.get(&id));
        tileset.filter(|set| set.width > 0 && set.height > 0).ok_or_else(|| "its tileset is missing".to_owned())
    }

    fn lay_tiles(&self, cells: UVec2, data: &[u8], id_mask: u32, flips: [u32; 3]) -> Result<Picture, String> {
        let tileset = self.tileset()?;
        let tile = uvec2(tileset.width.into(), tileset.height.into());
        let packed = tileset.tiles.as_ref().ok_or("its tileset is in another file; embed it")?;
        let art = self.texels(packed.data, true, tileset.number_of_tiles * tile.element_product())?;
        let entries = inflate(data, cells.element_product() as usize * 4)?;
        let size = cells * tile;
        let texel = |at: UVec2| {
            let (cell, mut within) = (at / tile, at % tile);
            let entry = u32::from_le_bytes(entries.as_chunks().0[(cell.y * cells.x + cell.x) as usize]);
            let [flip_x, flip_y, transpose] = flips.map(|mask| entry & mask != 0);
            within = UVec2::select([flip_x, flip_y].into(), tile - 1 - within, within);
            within = if transpose { uvec2(within.y, within.x) } else { within };
            let id = entry & id_mask;
            let shown = id < tileset.number_of_tiles && within.cmplt(tile).all();
            if shown { art[((id * tile.y + within.y) * tile.x + within.x) as usize] } else { [0; 4] }
        };
        let texels = (0..size.element_product()).map(|index| texel(uvec2(index % size.x, index / size.x))).collect();
        Ok(Picture { size, texels })
    }

    fn texels(&self, data: &[u8], compressed: bool, count: u32) -> Result<Vec<[u8; 4]>, String> {
        let header = &self.document.header;
        let length = count as usize * header.color_depth.pixel_size().ok_or("its colour mode is unknown")?;
        let bytes = if compressed { inflate(data, length)? } else { data.get(..length).ok_or(DAMAGED)?.to_vec() };
        let clear = (!self.layer.flags.contains(LayerFlags::BACKGROUND)).then_some(header.transparent_index);
        let indexed = |&index: &u8| if Some(index) == clear { [0; 4] } else { self.palette[usize::from(index)] };
        Ok(match header.color_depth {
            ColorDepth::Indexed => bytes.iter().map(indexed).collect(),
            ColorDepth::Grayscale => bytes.as_chunks().0.iter().map(|&[v, alpha]| [v, v, v, alpha]).collect(),
            _ => bytes.as_chunks().0.to_vec(),
        })
    }
}

const DAMAGED: &str = "its pixels are damaged or cut short";

fn inflate(data: &[u8], length: usize) -> Result<Vec<u8>, String> {
    let mut bytes = Vec::new();
    // Asking for one byte too many makes the decoder reach the checksum.
    let read = flate2::bufread::ZlibDecoder::new(data).take(length as u64 + 1).read_to_end(&mut bytes);
    read.is_ok_and(|read| read == length).then_some(bytes).ok_or_else(|| DAMAGED.to_owned())
}
