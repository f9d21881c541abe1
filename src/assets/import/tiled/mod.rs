//! Takes a Tiled map or tileset with the files it names; gives a [`Map`].
//!
//! The XML is read here, and not by the `tiled` crate, which unpacks without bound, panics on short tile data and
//! gives no places with its errors.

mod data;
mod layers;
mod objects;
mod properties;
mod shapes;
mod tilesets;
mod xml;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use macroquad::math::ivec2;

use self::objects::Template;
use self::tilesets::Builder;
use self::xml::{Element, Parsed, Source};
use crate::assets::map::{Grid, Map, Pattern, Tile};
use crate::assets::{Assets, Files, tidy};
use crate::error::Result;
use crate::limits;

pub(super) fn map(assets: &mut Assets, path: &Path) -> Result<Map> {
    let source = Source::read(assets.files, path)?;
    let parsed = source.parse()?;
    let root = parsed.root();
    foresee(assets.files, root);
    if root.tag() == "tileset" {
        let mut builder = Builder::new(assets, grid(root, Pattern::Orthogonal { leftwards: false, upwards: false })?);
        builder.add(root, 0)?;
        return Ok(Map { tileset: builder.finish(path)?.0, root: None, layers: Vec::new(), warnings: Vec::new() });
    }
    let grid = grid(root, pattern(root.expect_tag("map")?)?)?;

    let template_sources = read_named(assets.files, root.descendants("object"), "template")?;
    let template_files = parse_all(assets.files, &template_sources)?;
    let referrers = template_files.values().map(Parsed::root).chain([root]);
    let tileset_sources = read_named(assets.files, referrers.flat_map(|root| root.all("tileset")), "source")?;
    let tileset_files = parse_all(assets.files, &tileset_sources)?;

    let mut tilesets =
        Tilesets { builder: Builder::new(assets, grid), files: &tileset_files, first_ids: BTreeMap::new() };
    tilesets.add_those_of(root)?;
    let templates = template_files.iter().map(|(path, file)| Ok((path.clone(), tilesets.template(file.root())?)));
    let templates = templates.collect::<Result<_>>()?;
    layers::map(root, tilesets.builder, &templates)
}

fn grid(root: Element, pattern: Pattern) -> Result<Grid> {
    let side = |name| root.within(name, 1, limits::SIDE as i32);
    Ok(Grid::new(pattern, ivec2(side("tilewidth")?, side("tileheight")?)))
}

fn pattern(map: Element) -> Result<Pattern> {
    let orders = [
        ("right-down", (false, false)),
        ("right-up", (false, true)),
        ("left-down", (true, false)),
        ("left-up", (true, true)),
    ];
    let (leftwards, upwards) = map.choice("renderorder", &orders)?.unwrap_or_default();
    let columns = map.choice("staggeraxis", &[("x", true), ("y", false)])?.unwrap_or_default();
    let even = map.choice("staggerindex", &[("even", true), ("odd", false)])?.unwrap_or_default();
    let side = Some(map.within_or("hexsidelength", 0, limits::SIDE as i32, 0)?);
    let patterns = [
        ("orthogonal", Pattern::Orthogonal { leftwards, upwards }),
        ("isometric", Pattern::Isometric),
        ("staggered", Pattern::Staggered { columns, even, side: None }),
        ("hexagonal", Pattern::Staggered { columns, even, side }),
    ];
    map.choice("orientation", &patterns)?.ok_or_else(|| map.error("this <map> has no `orientation`"))
}

/// Asks for all the files that `root` names, so that a browser fetches them together.
fn foresee(files: &mut Files, root: Element) {
    for (tag, attribute) in [("tileset", "source"), ("image", "source"), ("object", "template")] {
        files.foresee(root.descendants(tag).filter_map(|element| element.file(attribute)));
    }
}

/// The files that `elements` name in an attribute, each once, by their tidy paths.
fn read_named<'a>(
    files: &mut Files,
    elements: impl Iterator<Item = Element<'a>>,
    attribute: &str,
) -> Result<BTreeMap<PathBuf, Source>> {
    let mut sources = BTreeMap::new();
    for element in elements {
        if let Some(path) = element.file(attribute).filter(|path| !sources.contains_key(&tidy(path))) {
            sources.insert(tidy(&path), Source::read(files, &path).map_err(|error| element.blame(attribute, error))?);
        }
    }
    Ok(sources)
}

fn parse_all<'a>(files: &mut Files, sources: &'a BTreeMap<PathBuf, Source>) -> Result<BTreeMap<PathBuf, Parsed<'a>>> {
    let parse = |(path, source): (&PathBuf, &'a Source)| {
        let parsed = source.parse()?;
        foresee(files, parsed.root());
        Ok((path.clone(), parsed))
    };
    sources.iter().map(parse).collect()
}

/// Gives ids to the tilesets that a map and its templates name.
struct Tilesets<'a, 'b, 'c> {
    builder: Builder<'a, 'b>,
    files: &'c BTreeMap<PathBuf, Parsed<'c>>,
    first_ids: BTreeMap<PathBuf, u32>,
}

impl Tilesets<'_, '_, '_> {
    fn add_those_of(&mut self, map: Element) -> Result<()> {
        let numbered = map.all("tileset").map(|tileset| Ok((first_id(tileset)?, tileset)));
        let mut numbered: Vec<_> = numbered.collect::<Result<_>>()?;
        numbered.sort_by_key(|(first_id, _)| *first_id);
        numbered.into_iter().try_for_each(|(first_id, tileset)| self.add(tileset, first_id))
    }

    fn add(&mut self, tileset: Element, first_id: u32) -> Result<()> {
        let Some(path) = tileset.file("source").as_deref().map(tidy) else {
            return self.builder.add(tileset, first_id);
        };
        self.builder.add(self.files[&path].root().expect_tag("tileset")?, first_id)?;
        self.first_ids.insert(path, first_id);
        Ok(())
    }

    /// A template numbers its one tileset in its own way, and the map need not name that tileset at all.
    fn template<'t>(&mut self, root: Element<'t>) -> Result<Template<'t>> {
        let object = root.expect_tag("template")?.child("object");
        let object = object.ok_or_else(|| root.error("this <template> has no <object>"))?;
        let Some(tile) = object.whole("gid")?.and_then(Tile::from_gid) else {
            return Ok(Template { object, tile: None });
        };
        let unknown = || object.error_in("gid", no_such_gid(tile));
        let tileset = root.child("tileset").ok_or_else(unknown)?;
        let id = tile.id().checked_sub(first_id(tileset)?).ok_or_else(unknown)?;
        let known = tileset.file("source").and_then(|path| self.first_ids.get(&tidy(&path)).copied());
        let first_id = known.unwrap_or(self.builder.next_id());
        if known.is_none() {
            self.add(tileset, first_id)?;
        }
        Ok(Template { object, tile: Some(Tile::new(first_id + id).with_flips(tile.flips())) })
    }
}

fn first_id(tileset: Element) -> Result<u32> {
    Ok(tileset.within("firstgid", 1, limits::FRAMES as i32)? as u32 - 1)
}

fn no_such_gid(tile: Tile) -> String {
    format!("no tileset has a tile with the gid {}", tile.id() + 1)
}
