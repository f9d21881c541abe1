//! Reads what artists' tools save. Files are known by their content, never by their names.

#[cfg(feature = "aseprite")]
mod aseprite;
#[cfg(feature = "atlas-json")]
mod atlas;
#[cfg(any(feature = "aseprite", feature = "atlas-json", feature = "tiled"))]
mod budget;
#[cfg(any(feature = "aseprite", feature = "atlas-json"))]
mod parts;
#[cfg(feature = "tiled")]
mod tiled;

use std::path::Path;

use super::{Assets, Map, Sheet};
use crate::error::{Error, Result};

/// What a file is, as far as its first bytes tell.
#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Aseprite,
    AtlasJson,
    Tiled,
    Image,
    /// Not read: what it is, and what to export instead.
    Unread(&'static str),
    Unknown,
}

impl Kind {
    fn of(bytes: &[u8]) -> Self {
        const ASEPRITE_MAGIC: [u8; 2] = 0xA5E0_u16.to_le_bytes();
        match bytes {
            [_, _, _, _, a, b, ..] if [*a, *b] == ASEPRITE_MAGIC => Self::Aseprite,
            [b'8', b'B', b'P', b'S', ..] => Self::Unread("this is a Photoshop (PSD) file; export it as PNG"),
            _ if bytes.starts_with(b"gimp xcf") => Self::Unread("this is a GIMP (XCF) file; export it as PNG"),
            _ if bytes.starts_with(b"\x89PNG") || bytes.starts_with(b"\xFF\xD8\xFF") => Self::Image,
            _ => Self::of_text(super::files::decode(bytes).0.trim_start()),
        }
    }

    fn of_text(text: &str) -> Self {
        let has_key = |key| text.split(key).skip(1).any(|rest: &str| rest.trim_start().starts_with(':'));
        let holds = |tags: &[&str]| tags.iter().any(|tag| text.contains(tag));
        match text.chars().next() {
            None => Self::Unread("the file is empty"),
            Some('{') if has_key("\"__header__\"") || has_key("\"jsonVersion\"") => {
                Self::Unread("this is an LDtk project; turn on \"Export Tiled TMX files\" in LDtk and use the .tmx")
            }
            Some('{') if has_key("\"tilewidth\"") || has_key("\"tiledversion\"") => {
                Self::Unread("this is Tiled's JSON format; save maps as TMX, tilesets as TSX and templates as TX")
            }
            Some('{') => Self::AtlasJson,
            Some('<') if holds(&["<map", "<tileset", "<template"]) => Self::Tiled,
            Some('<') if holds(&["<TextureAtlas", "<plist"]) => {
                Self::Unread("this is an XML or plist atlas; export it as JSON (Hash) or JSON (Array)")
            }
            _ => Self::Unknown,
        }
    }

    /// Why a file of this kind cannot stand where another kind is wanted.
    fn misplaced(self) -> Option<&'static str> {
        match self {
            Self::Aseprite => Some("this is an Aseprite file; use it as a sprite's `atlas`"),
            Self::AtlasJson => Some("this is JSON; if it is an atlas, use it as a sprite's `atlas`"),
            Self::Tiled => Some("this is a Tiled file; use it as a `tilemap`'s `file`"),
            Self::Image => Some("this is an image; use it as a sprite's `image`"),
            Self::Unread(advice) => Some(advice),
            Self::Unknown => None,
        }
    }
}

pub(super) fn sheet(assets: &mut Assets, path: &Path) -> Result<Sheet> {
    let bytes = assets.files.read(path)?;
    match Kind::of(&bytes) {
        #[cfg(feature = "aseprite")]
        Kind::Aseprite => aseprite::sheet(&bytes, path).map_err(|cause| Error::file(path, cause)),
        #[cfg(not(feature = "aseprite"))]
        Kind::Aseprite => Err(turned_off(path, "an Aseprite file", "aseprite")),
        #[cfg(feature = "atlas-json")]
        Kind::AtlasJson => atlas::sheet(assets, path),
        #[cfg(not(feature = "atlas-json"))]
        Kind::AtlasJson => Err(turned_off(path, "atlas JSON", "atlas-json")),
        Kind::Tiled => Ok(assets.map(path)?.tileset.sheet().clone()),
        other => Err(Error::file(path, other.misplaced().unwrap_or("this is not an Aseprite file or atlas JSON"))),
    }
}

pub(super) fn map(assets: &mut Assets, path: &Path) -> Result<Map> {
    expect_tiled(&assets.files.read(path)?, path)?;
    #[cfg(feature = "tiled")]
    return tiled::map(assets, path);
    #[cfg(not(feature = "tiled"))]
    Err(turned_off(path, "a Tiled file", "tiled"))
}

fn expect_tiled(bytes: &[u8], path: &Path) -> Result<()> {
    match Kind::of(bytes) {
        Kind::Tiled => Ok(()),
        other => Err(Error::file(path, other.misplaced().unwrap_or("this is not one of Tiled's XML files"))),
    }
}

/// If `bytes`, which are no image, are in a well-known format: its name, and what to do instead.
pub(super) fn unread_format(bytes: &[u8]) -> Option<&'static str> {
    Kind::of(bytes).misplaced()
}

#[cfg(not(all(feature = "aseprite", feature = "atlas-json", feature = "tiled")))]
fn turned_off(path: &Path, what: &str, feature: &str) -> Error {
    Error::file(path, format!("this is {what}; turn on limn2d's cargo feature `{feature}` to read it"))
}
