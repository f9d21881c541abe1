//! Works out which frames of an exported sheet each of Aseprite's tags means.
//!
//! Aseprite lists every tag of every sprite with that sprite's own frame numbers, whatever was exported. They are
//! positions in the sheet only if it holds all the frames of one sprite. Otherwise the frames' names may tell.

use std::collections::BTreeMap;
use std::ops::Range;

use super::json::Tag;

/// For each step of a tag, its frame's position in the file, or `None` for a frame that was left out as empty.
/// The error says why the tag cannot be played.
pub type Steps = Result<Vec<Option<usize>>, String>;

/// Neighbouring frames that come from one sprite, or from one tag or layer of it.
struct Run<'a> {
    title: &'a str,
    positions: Range<usize>,
    /// Positions by frame number.
    numbered: BTreeMap<usize, usize>,
}

/// `names` are those of the file's frames. Gives an entry for each of `tags`.
pub fn resolve<'a>(tags: &'a [Tag], names: &[&'a str]) -> Box<dyn Iterator<Item = Steps> + 'a> {
    let (count, runs) = (names.len(), runs(names));
    let is_numbered_by_position = |run: &Run| run.numbered.iter().all(|(number, position)| number == position);
    let has_no_gaps = |run: &Run| run.numbered.keys().zip(run.numbered.keys().skip(1)).all(|(a, b)| a + 1 == *b);
    let all_fit = tags.iter().all(|tag| tag.to.0 < count);
    match &runs[..] {
        [] if all_fit => by_position(tags),
        [only] if all_fit && has_no_gaps(only) && only.numbered.keys().next() <= Some(&1) => by_position(tags),
        [] => one_tag_only(tags, count),
        [only] if is_numbered_by_position(only) && !only.title.contains(" #") => one_tag_only(tags, count),
        _ if runs.iter().any(|run| run.title.contains(" #")) => split_by_tag(tags, &runs),
        _ => by_sprite(tags, runs),
    }
}

/// Empty unless every name has one of Aseprite's default forms: `hero 3.aseprite`, or `hero.aseprite` for a lone frame.
fn runs<'a>(names: &[&'a str]) -> Vec<Run<'a>> {
    let mut runs: Vec<Run> = Vec::new();
    for (position, name) in names.iter().enumerate() {
        let is_of_a_sprite = |extension: &str| ["ase", "aseprite", "gif", "png"].contains(&&*extension.to_lowercase());
        let Some((stem, _)) = name.rsplit_once('.').filter(|(_, extension)| is_of_a_sprite(extension)) else {
            return Vec::new();
        };
        let numbered = stem.rsplit_once(' ').and_then(|(title, number)| Some((title, number.parse::<u16>().ok()?)));
        let (title, number) = match numbered {
            Some(numbered) => numbered,
            None if name.to_lowercase().contains(".ase") && !stem.ends_with(|c: char| c.is_ascii_digit()) => (stem, 0),
            None => return Vec::new(),
        };
        if runs.last().is_none_or(|run| run.title != title) {
            runs.push(Run { title, positions: position..position, numbered: BTreeMap::new() });
        }
        let run = runs.last_mut().expect("a run was just added");
        run.positions.end += 1;
        run.numbered.insert(number.into(), position);
    }
    runs
}

fn by_position(tags: &[Tag]) -> Box<dyn Iterator<Item = Steps> + '_> {
    Box::new(tags.iter().map(|tag| Ok((tag.from.0..=tag.to.0).map(Some).collect())))
}

/// The sheet is shorter than its tags, as when one tag was exported. Only its length can tell which.
fn one_tag_only(tags: &[Tag], count: usize) -> Box<dyn Iterator<Item = Steps> + '_> {
    let fits = move |tag: &&Tag| tag.to.0.checked_sub(tag.from.0) == count.checked_sub(1);
    let is_certain = tags.iter().filter(fits).count() == 1;
    Box::new(tags.iter().map(move |tag| {
        if is_certain && fits(&tag) {
            return Ok((0..count).map(Some).collect());
        }
        Err(format!(
            "it runs from frame {} to {} of its sprite, but the sheet has only {count} of that sprite's frames and does \
             not say which; export all the frames, without \"Ignore Empty\"",
            tag.from.0, tag.to.0
        ))
    }))
}

/// With "Split Tags", names have the form `hero #walk 0.aseprite`.
fn split_by_tag<'a>(tags: &'a [Tag], runs: &[Run<'a>]) -> Box<dyn Iterator<Item = Steps> + 'a> {
    let mut by_tag = BTreeMap::<&str, Vec<_>>::new();
    for run in runs {
        by_tag.entry(run.title.rsplit_once(" #").map_or("", |(_, tag)| tag)).or_default().push(run.positions.clone());
    }
    Box::new(tags.iter().map(move |tag| match by_tag.get(tag.name.as_str()).map(Vec::as_slice) {
        Some([positions]) => Ok(positions.clone().map(Some).collect()),
        Some(_) => Err(SEVERAL.to_owned()),
        None => Err(NOT_EXPORTED.to_owned()),
    }))
}

/// Tags are listed sprite by sprite, each sprite's in order of their first frames and then from the longest down.
fn by_sprite<'a>(tags: &'a [Tag], runs: Vec<Run<'a>>) -> Box<dyn Iterator<Item = Steps> + 'a> {
    let follows =
        |a: &Tag, b: &Tag| runs.len() == 1 || a.from.0 < b.from.0 || (a.from.0 == b.from.0 && a.to.0 > b.to.0);
    let groups: Vec<_> = tags.chunk_by(follows).collect();
    if groups.len() != runs.len() {
        return Box::new(tags.iter().map(|_| Err(SEVERAL.to_owned())));
    }
    Box::new(groups.into_iter().zip(runs).flat_map(|(tags, run)| {
        tags.iter().map(move |tag| {
            let numbers = tag.from.0..=tag.to.0.min(u16::MAX.into());
            let steps: Vec<_> = numbers.map(|number| run.numbered.get(&number).copied()).collect();
            if steps.iter().any(Option::is_some) { Ok(steps) } else { Err(NOT_EXPORTED.to_owned()) }
        })
    }))
}

const SEVERAL: &str = "the sheet holds several sprites or layers, and does not say which the tag belongs to; \
                       export each by itself";
const NOT_EXPORTED: &str = "none of its frames is in the sheet";
