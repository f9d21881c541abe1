//! `docs/scenes.md` against the fields that the loader knows.

use std::collections::{BTreeMap, BTreeSet};

const PAGE: &str = include_str!("../../docs/scenes.md");

/// Each description's fields, under its name in lower case.
fn declared() -> BTreeMap<String, BTreeSet<&'static str>> {
    let blocks = include_str!("../../src/format/schema.rs").split("description! {").skip(1);
    let describe = |block: &'static str| {
        let (name, body) = block.split("\n}").next().unwrap().split_once("Desc,").unwrap();
        (name.trim().to_lowercase(), body.lines().filter_map(|line| Some(line.trim().split_once(": ")?.0)).collect())
    };
    blocks.map(describe).collect()
}

/// The fields that have a default and a meaning in each section's table, under its heading without spaces.
fn documented() -> BTreeMap<String, BTreeSet<&'static str>> {
    let sections = PAGE.split("\n#").filter(|section| section.contains("| field | default | meaning |"));
    let field = |row: &'static str| match row.split('|').map(str::trim).collect::<Vec<_>>()[..] {
        ["", name, default, meaning, ""] if !default.is_empty() && !meaning.is_empty() => {
            name.strip_prefix('`')?.strip_suffix('`')
        }
        _ => None,
    };
    let describe = |section: &'static str| {
        let heading = section.lines().next().unwrap().replace(['#', ' '], "").to_lowercase();
        (heading, section.lines().filter_map(field).collect())
    };
    sections.map(describe).collect()
}

#[test]
fn the_page_lists_exactly_the_fields_that_exist() {
    let (declared, documented) = (declared(), documented());
    assert!(declared["sprite"].contains("flip_x"), "the schema was misread");
    assert_eq!(documented.keys().collect::<Vec<_>>(), declared.keys().collect::<Vec<_>>());
    for (section, fields) in &declared {
        assert_eq!(&documented[section], fields, "in the section on {section}");
    }
}
