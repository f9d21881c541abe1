//! Writes Aseprite files, by the format's specification.

use super::zlib;

pub type Chunk = Vec<u8>;

pub const VISIBLE: u16 = 1;

fn words(values: &[i32]) -> Vec<u8> {
    values.iter().flat_map(|&value| (value as u16).to_le_bytes()).collect()
}

fn dwords(values: &[u32]) -> Vec<u8> {
    values.iter().flat_map(|value| value.to_le_bytes()).collect()
}

fn string(text: &str) -> Vec<u8> {
    [words(&[text.len() as i32]), text.into()].concat()
}

fn sized(parts: &[Vec<u8>]) -> Vec<u8> {
    let body = parts.concat();
    [dwords(&[body.len() as u32 + 4]), body].concat()
}

/// Frame `n` lasts `100 * (n + 1)` milliseconds. Palette entry 0 is the clear one.
pub fn file(size: [i32; 2], depth: i32, flags: u32, frames: &[Vec<Chunk>]) -> Vec<u8> {
    let mut header = [words(&[0xA5E0, frames.len() as i32, size[0], size[1], depth]), dwords(&[flags])].concat();
    header.resize(124, 0);
    let frame = |(chunks, number): (&Vec<Chunk>, i32)| {
        sized(&[words(&[0xF1FA, chunks.len() as i32, 100 * number, 0, 0, 0]), chunks.concat()])
    };
    sized(&[header, frames.iter().zip(1..).flat_map(frame).collect()])
}

#[derive(Clone, Copy)]
pub struct Layer {
    pub flags: u16,
    /// 0 for images, 1 for a group, 2 for a tile map.
    pub kind: i32,
    pub level: i32,
    pub mode: i32,
    pub opacity: u8,
}

pub const LAYER: Layer = Layer { flags: VISIBLE, kind: 0, level: 0, mode: 0, opacity: 255 };

pub fn layer(Layer { flags, kind, level, mode, opacity }: Layer) -> Chunk {
    let tileset = if kind == 2 { dwords(&[0]) } else { Vec::new() };
    sized(&[words(&[0x2004, flags.into(), kind, level, 0, 0, mode]), vec![opacity, 0, 0, 0], string("paint"), tileset])
}

#[derive(Clone, Copy)]
pub struct Cel {
    pub layer: i32,
    pub at: [i32; 2],
    pub opacity: u8,
    pub z: i32,
}

impl Cel {
    pub fn on(layer: i32) -> Self {
        Self { layer, at: [0, 0], opacity: 255, z: 0 }
    }

    fn chunk(self, kind: i32, content: &[Vec<u8>]) -> Chunk {
        let place = words(&[0x2005, self.layer, self.at[0], self.at[1]]);
        sized(&[place, vec![self.opacity], words(&[kind, self.z]), vec![0; 5], content.concat()])
    }

    pub fn pixels(self, size: [i32; 2], bytes: &[u8]) -> Chunk {
        self.chunk(2, &[words(&size), zlib(bytes)])
    }

    pub fn raw(self, size: [i32; 2], bytes: &[u8]) -> Chunk {
        self.chunk(0, &[words(&size), bytes.into()])
    }

    pub fn linked(self, frame: i32) -> Chunk {
        self.chunk(1, &[words(&[frame])])
    }

    /// The top three bits of a tile flip it in x, in y and diagonally.
    pub fn tiles(self, size: [i32; 2], tiles: &[u32]) -> Chunk {
        let masks = dwords(&[0x1FFF_FFFF, 1 << 31, 1 << 30, 1 << 29]);
        self.chunk(3, &[words(&[size[0], size[1], 32]), masks, vec![0; 10], zlib(&dwords(tiles))])
    }
}

pub fn tileset(size: [i32; 2], count: u32, bytes: &[u8]) -> Chunk {
    let packed = zlib(bytes);
    let head = [words(&[0x2023]), dwords(&[0, 6, count]), words(&[size[0], size[1], 1]), vec![0; 14]].concat();
    sized(&[head, string("tiles"), dwords(&[packed.len() as u32]), packed])
}

pub fn palette(first: u32, colors: &[[u8; 4]]) -> Chunk {
    let end = first + colors.len() as u32;
    let entries = colors.iter().flat_map(|color| [&[0, 0], &color[..]].concat()).collect();
    sized(&[words(&[0x2019]), dwords(&[end, first, end - 1, 0, 0]), entries])
}

/// Each tag's name, first and last frame, and direction.
pub fn tags(tags: &[(&str, i32, i32, u8)]) -> Chunk {
    let tag = |&(name, from, to, direction)| [words(&[from, to]), vec![direction], vec![0; 12], string(name)].concat();
    sized(&[words(&[0x2018, tags.len() as i32, 0, 0, 0, 0]), tags.iter().flat_map(tag).collect()])
}

/// Each key's frame, bounds, centre and pivot.
pub fn slice(name: &str, keys: &[[u32; 11]]) -> Chunk {
    sized(&[words(&[0x2022]), dwords(&[keys.len() as u32, 3, 0]), string(name), dwords(keys.as_flattened())])
}
