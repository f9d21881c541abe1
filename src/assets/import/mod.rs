//! Reads what artists' tools save. Files are known by their content, never by their names.

#[cfg(feature = "aseprite")]
mod aseprite;
#[cfg(feature = "atlas-json")]
mod atlas;
#[cfg(any(feature = "aseprite", feature = "atlas-json", feature = "ldtk", feature = "tiled"))]
mod budget;
#[cfg(any(feature = "atlas-json", feature = "ldtk", feature = "tiled"))]
mod json;
#[cfg(feature = "ldtk")]
mod ldtk;
#[cfg(any(feature = "aseprite", feature = "atlas-json"))]
mod sheet_builder;
#[cfg(feature = "tiled")]
mod tiled;
#[cfg(any(feature = "ldtk", feature = "tiled"))]
mod warnings;

use std::path::Path;

#[cfg(feature = "ldtk")]
pub(super) use self::ldtk::Project as LdtkProject;
use super::{Assets, Image, Map, Sheet};
use crate::error::{Error, Result};

/// What a file is, as far as a quick look at its content tells.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Kind {
    Aseprite,
    AtlasJson,
    Tiled,
    Ldtk,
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
            Some('{') if has_key("\"jsonVersion\"") => Self::Ldtk,
            Some('{') if has_key("\"tilewidth\"") => Self::Tiled,
            Some('{') if has_key("\"layerInstances\"") => {
                Self::Unread("this is one level of an LDtk project; name the project, and this level as its `level`")
            }
            Some('{') if has_key("\"object\"") && !has_key("\"frames\"") => Self::Tiled,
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
            Self::Aseprite => {
                Some("this is an Aseprite file; use it as a sprite's `atlas`, with the feature `aseprite`")
            }
            Self::AtlasJson => Some("this is JSON; if it is an atlas, use it as a sprite's `atlas`"),
            Self::Tiled => Some("this is a Tiled file; use it as a `tilemap`'s `file`"),
            Self::Ldtk => Some("this is an LDtk project; use it as a `tilemap`'s `file`"),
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
        Kind::Tiled => Ok(assets.map(path, None)?.tileset.sheet().clone()),
        other => Err(Error::file(path, other.misplaced().unwrap_or("this is not an Aseprite file or atlas JSON"))),
    }
}

/// `level` chooses among those of an LDtk project.
pub(super) fn map(assets: &mut Assets, path: &Path, level: Option<&str>) -> Result<Map> {
    match assets.cached(|caches| &mut caches.kinds, path, |assets| Ok(Kind::of(&assets.files.read(path)?)))? {
        #[cfg(feature = "ldtk")]
        Kind::Ldtk => assets.ldtk_project(path)?.level(assets, level),
        #[cfg(not(feature = "ldtk"))]
        Kind::Ldtk => Err(turned_off(path, "an LDtk project", "ldtk")),
        Kind::Tiled if level.is_some() => Err(Error::file(path, "this is a Tiled file, which has no `level`s")),
        #[cfg(feature = "tiled")]
        Kind::Tiled => tiled::map(assets, path),
        #[cfg(not(feature = "tiled"))]
        Kind::Tiled => Err(turned_off(path, "a Tiled file", "tiled")),
        other => Err(Error::file(path, other.misplaced().unwrap_or("this is not a Tiled map or an LDtk project"))),
    }
}

#[cfg(feature = "tiled")]
fn expect_tiled(bytes: &[u8], path: &Path) -> Result<()> {
    match Kind::of(bytes) {
        Kind::Tiled => Ok(()),
        other => Err(Error::file(path, other.misplaced().unwrap_or("this is not one of Tiled's files"))),
    }
}

/// If `bytes` are an Aseprite file, its first frame. Tiled and LDtk take such a file wherever they take an image.
pub(super) fn aseprite_image(bytes: &[u8]) -> Option<Result<Image, String>> {
    match Kind::of(bytes) {
        #[cfg(feature = "aseprite")]
        Kind::Aseprite => Some(aseprite::first_frame(bytes)),
        _ => None,
    }
}

/// If `bytes`, which are no image, are in a well-known format: its name, and what to do instead.
pub(super) fn unread_format(bytes: &[u8]) -> Option<&'static str> {
    Kind::of(bytes).misplaced()
}

#[cfg(not(all(feature = "aseprite", feature = "atlas-json", feature = "ldtk", feature = "tiled")))]
fn turned_off(path: &Path, what: &str, feature: &str) -> Error {
    Error::file(path, format!("this is {what}; turn on limn2d's cargo feature `{feature}` to read it"))
}
