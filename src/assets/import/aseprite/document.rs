//! The chunks of an Aseprite file that bear on its picture. Pixels stay compressed.

use std::collections::BTreeMap;
use std::rc::Rc;

use aseprite_loader::binary::chunk_type::{ChunkType, parse_chunk_type};
use aseprite_loader::binary::chunks::cel::{CelChunk, parse_cel_chunk};
use aseprite_loader::binary::chunks::layer::{LayerChunk, parse_layer_chunk};
use aseprite_loader::binary::chunks::old_palette::parse_old_palette_chunk;
use aseprite_loader::binary::chunks::palette::parse_palette_entry;
use aseprite_loader::binary::chunks::slice::{SliceChunk, parse_slice_chunk};
use aseprite_loader::binary::chunks::tags::{Tag, parse_tags_chunk};
use aseprite_loader::binary::chunks::tileset::{TilesetChunk, parse_tileset_chunk};
use aseprite_loader::binary::header::{Header, parse_header};

pub type Palette = [[u8; 4]; 256];

pub struct Document<'a> {
    pub header: Header,
    /// From the bottom up, each group before its members.
    pub layers: Vec<LayerChunk<'a>>,
    /// Never empty.
    pub frames: Vec<Frame<'a>>,
    pub tags: Vec<Tag<'a>>,
    pub slices: Vec<SliceChunk<'a>>,
    pub tilesets: BTreeMap<u32, TilesetChunk<'a>>,
    /// Old palette chunks are only there for old readers once there is a new one.
    has_new_palette: bool,
}

pub struct Frame<'a> {
    pub milliseconds: u16,
    /// By layer.
    pub cels: BTreeMap<usize, CelChunk<'a>>,
    /// Shared with the frame before, unless this one changes it.
    pub palette: Rc<Palette>,
}

impl<'a> Document<'a> {
    pub fn parse(bytes: &'a [u8]) -> Result<Self, String> {
        let (mut rest, header) = parse_header(bytes).map_err(|_| "the file's header is damaged or cut short")?;
        let (layers, frames, tags, slices, tilesets) = Default::default();
        let mut document = Self { header, layers, frames, tags, slices, tilesets, has_new_palette: false };
        for index in 0..header.frames.max(1) {
            let read = take_block(&mut rest).and_then(|frame| document.add_frame(frame));
            read.ok_or_else(|| format!("frame {index} is damaged or cut short"))?;
        }
        Ok(document)
    }

    fn add_frame(&mut self, bytes: &'a [u8]) -> Option<()> {
        const MAGIC: u16 = 0xF1FA;
        let (head, mut chunks) = bytes.split_first_chunk::<12>()?;
        let word = |index: usize| u16::from_le_bytes([head[2 * index], head[2 * index + 1]]);
        (word(0) == MAGIC).then_some(())?;
        #[expect(deprecated, reason = "old files have one speed for all frames")]
        let milliseconds = if word(2) == 0 { self.header.speed } else { word(2) };
        let palette = self.frames.last().map_or_else(|| Rc::new([[0; 4]; 256]), |before| Rc::clone(&before.palette));
        let mut frame = Frame { milliseconds, cels: BTreeMap::new(), palette };
        while !chunks.is_empty() {
            self.add_chunk(take_block(&mut chunks)?, &mut frame)?;
        }
        self.frames.push(frame);
        Some(())
    }

    fn add_chunk(&mut self, bytes: &'a [u8], frame: &mut Frame<'a>) -> Option<()> {
        let (body, kind) = parse_chunk_type(bytes).ok()?;
        match kind {
            // A cel names its layer in 16 bits.
            Ok(ChunkType::Layer) if self.layers.len() > u16::MAX.into() => return None,
            Ok(ChunkType::Layer) => self.layers.push(parse_layer_chunk(body).ok()?.1),
            Ok(ChunkType::Tags) => self.tags.extend(parse_tags_chunk(body).ok()?.1.tags),
            Ok(ChunkType::Slice) => self.slices.push(parse_slice_chunk(body).ok()?.1),
            Ok(ChunkType::Cel) => {
                let cel = parse_cel_chunk(body).ok()?.1;
                frame.cels.insert(cel.layer_index.into(), cel);
            }
            Ok(ChunkType::Tileset) => {
                let tileset = parse_tileset_chunk(body).ok()?.1;
                self.tilesets.insert(tileset.id, tileset);
            }
            Ok(ChunkType::Palette) => {
                self.has_new_palette = true;
                change_palette(Rc::make_mut(&mut frame.palette), body)?;
            }
            Ok(kind @ (ChunkType::Palette0004 | ChunkType::Palette0011)) if !self.has_new_palette => {
                change_old_palette(Rc::make_mut(&mut frame.palette), body, matches!(kind, ChunkType::Palette0011))?;
            }
            _ => {}
        }
        Some(())
    }
}

/// Splits off a frame or a chunk. Both start with their length, which counts its own four bytes.
fn take_block<'a>(bytes: &mut &'a [u8]) -> Option<&'a [u8]> {
    let length = u32::from_le_bytes(*bytes.first_chunk()?);
    bytes.split_off(..length as usize)?.get(4..)
}

/// The chunk may change only some entries, and may hold more than indexed pixels can name.
fn change_palette(palette: &mut Palette, body: &[u8]) -> Option<()> {
    let (head, mut entries) = body.split_first_chunk::<20>()?;
    let [first, last] = [1, 2].map(|index| u32::from_le_bytes(head.as_chunks().0[index]) as usize);
    for slot in palette.iter_mut().take(last.saturating_add(1)).skip(first) {
        let (rest, entry) = parse_palette_entry(entries).ok()?;
        *slot = [entry.color.red, entry.color.green, entry.color.blue, entry.color.alpha];
        entries = rest;
    }
    Some(())
}

fn change_old_palette(palette: &mut Palette, body: &[u8], six_bit: bool) -> Option<()> {
    let widen = |channel: u8| if six_bit { channel << 2 | channel >> 4 } else { channel };
    let mut next = 0;
    for packet in parse_old_palette_chunk(body).ok()?.1.packets {
        next += usize::from(packet.entries_to_skip);
        for color in packet.colors {
            *palette.get_mut(next)? = [widen(color.red), widen(color.green), widen(color.blue), 255];
            next += 1;
        }
    }
    Some(())
}
