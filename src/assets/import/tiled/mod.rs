//! Takes a Tiled map or tileset, in XML or JSON, with the files it names; gives a [`Map`].
//!
//! The files are read here, and not by the `tiled` crate, which unpacks without bound, panics on short tile data and
//! gives no places with its errors.

mod data;
mod document;
mod element;
mod json;
mod layers;
mod missing;
mod objects;
mod properties;
mod shapes;
mod tilesets;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use macroquad::math::ivec2;

use self::document::{Document, Source};
use self::element::Element;
use self::missing::{no_such_file, no_such_gid};
use self::objects::Template;
use self::properties::{Types, find_project};
use self::tilesets::Builder;
use crate::assets::map::{Grid, Map, Pattern, Tile};
use crate::assets::{Assets, Files, tidy};
use crate::error::Result;
use crate::limits;
use crate::sorting::{self, CollectTree};

/// Files by their tidy paths.
type Documents<'a> = BTreeMap<PathBuf, Document<'a>>;

pub(super) fn map(assets: &mut Assets, path: &Path) -> Result<Map> {
    let files = &mut *assets.files;
    let source = Source::read_unchecked(files, path)?;
    let document = source.parse()?;
    let root = Element::root(&document);
    foresee(files, root);
    let is_tileset = root.tag() == "tileset";
    let grid = match is_tileset {
        true => grid(root, Pattern::Orthogonal { leftwards: false, upwards: false })?,
        false => grid(root, pattern(root.expect_tag("map")?)?)?,
    };

    // Objects name templates, which name tilesets, whose collision shapes name templates in turn.
    let template_sources = read_named(files, root.descendants("object"), "template")?;
    let templates = parse_all(files, &template_sources)?;
    let references = templates.values().map(Element::root).chain([root]).flat_map(|root| root.all("tileset"));
    let tileset_sources = read_named(files, references, "source")?;
    let tileset_files = parse_all(files, &tileset_sources)?;
    let shapes = tileset_files.values().flat_map(|tileset| Element::root(tileset).descendants("object"));
    let shape_sources = read_named(files, shapes, "template")?;
    let shape_templates = parse_all(files, &shape_sources)?;
    let project_source = find_project(files, path).map(|path| Source::read_unchecked(files, &path)).transpose()?;
    let project = project_source.as_ref().map(Source::parse).transpose()?;

    let types = Types::new(project.as_ref().map(Element::root));
    let objects = templates.iter().chain(&shape_templates).map(|(path, file)| Ok((path.clone(), object_of(file)?)));
    let mut builder = Builder::new(assets, grid, &types, objects.try_collect_tree()?);
    if is_tileset {
        builder.add(root, 0)?;
        if let Some(error) = builder.why_empty() {
            return Err(error);
        }
        let (tileset, _, missing) = builder.finish(path)?;
        return Ok(Map { tileset, root: None, layers: Vec::new(), warnings: missing.warnings.0 });
    }
    let mut tilesets = Tilesets { builder, files: &tileset_files, first_ids: BTreeMap::new() };
    tilesets.add_those_of(root)?;
    let templates = templates.iter().map(|(path, file)| Ok((path.clone(), tilesets.template(file)?)));
    let templates = templates.try_collect_tree()?;
    let mut map = layers::map(root, tilesets.builder, &templates, &types)?;
    map.locate_nodes(path, &source.text);
    Ok(map)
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
    map.choice("orientation", &patterns)?.ok_or_else(|| map.error("this map has no `orientation`"))
}

/// Asks for all the files that `root` names, so that a browser fetches them together.
fn foresee(files: &mut Files, root: Element) {
    for (tag, attribute) in [("tileset", "source"), ("image", "source"), ("object", "template")] {
        files.foresee(root.descendants(tag).filter_map(|element| element.file(attribute)));
    }
}

/// The files that `elements` name in an attribute, each once, by their tidy paths. Missing ones are left out.
fn read_named<'a>(
    files: &mut Files,
    elements: impl Iterator<Item = Element<'a>>,
    attribute: &str,
) -> Result<BTreeMap<PathBuf, Source>> {
    let mut sources = BTreeMap::new();
    for element in elements {
        if let Some(path) = element.file(attribute)
            && !sources.contains_key(&tidy(&path))
            && !files.is_missing(&path)
        {
            sources.insert(tidy(&path), Source::read(files, &path).map_err(|error| element.blame(attribute, error))?);
        }
    }
    Ok(sources)
}

fn parse_all<'a>(files: &mut Files, sources: &'a BTreeMap<PathBuf, Source>) -> Result<Documents<'a>> {
    let parse = |(path, source): (&PathBuf, &'a Source)| {
        let document = source.parse()?;
        foresee(files, Element::root(&document));
        Ok((path.clone(), document))
    };
    sources.iter().map(parse).try_collect_tree()
}

fn object_of<'a>(template: &'a Document) -> Result<Element<'a>> {
    let root = Element::root(template).expect_tag("template")?;
    root.child("object").ok_or_else(|| root.error("this template has no object"))
}

/// Gives ids to the tilesets that a map and its templates name.
struct Tilesets<'a, 'b> {
    builder: Builder<'a, 'b>,
    files: &'a Documents<'a>,
    first_ids: BTreeMap<PathBuf, u32>,
}

impl<'a> Tilesets<'a, '_> {
    fn add_those_of(&mut self, map: Element<'a>) -> Result<()> {
        let numbered = map.all("tileset").map(|tileset| Ok((first_id(tileset)?, tileset)));
        let mut numbered: Vec<_> = numbered.collect::<Result<_>>()?;
        sorting::sort_by_key(&mut numbered, |(first_id, _)| *first_id);
        numbered.into_iter().try_for_each(|(first_id, tileset)| self.add(tileset, first_id))
    }

    fn add(&mut self, tileset: Element<'a>, first_id: u32) -> Result<()> {
        let Some(path) = tileset.file("source") else { return self.builder.add(tileset, first_id) };
        self.first_ids.insert(tidy(&path), first_id);
        match self.files.get(&tidy(&path)) {
            Some(file) => self.builder.add(Element::root(file).expect_tag("tileset")?, first_id),
            None => self.builder.add_missing(first_id, no_such_file(tileset, "source")),
        }
    }

    /// A template numbers its one tileset in its own way, and the map need not name that tileset at all.
    fn template(&mut self, file: &'a Document) -> Result<Template<'a>> {
        let object = object_of(file)?;
        let Some(tile) = object.whole("gid")?.and_then(Tile::from_gid) else {
            return Ok(Template { object, tile: None });
        };
        let unknown = || object.error_in("gid", no_such_gid(tile));
        let tileset = Element::root(file).child("tileset").ok_or_else(unknown)?;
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
