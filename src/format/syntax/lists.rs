//! Lists and maps. They are shared, so that inheriting one from a prefab copies nothing.

use std::fmt::{self, Write};
use std::marker::PhantomData;
use std::rc::Rc;

use rustc_hash::FxHashSet;

use super::{Fields, File, Form, Input, Items, Kind, Name, Outcome, Reader, Step, Stop, Syntax, Word, Writer};
use crate::limits;

pub type Listed<T> = Rc<Vec<T>>;
pub type Entries<T> = Listed<(Word, T)>;

/// `[a, b]`.
pub struct List<S>(PhantomData<S>);

impl<S: Syntax> Syntax for List<S> {
    type Value = Listed<S::Value>;

    fn kind() -> Kind {
        Kind::List(S::kind)
    }

    fn expected() -> String {
        "a list in `[..]`".to_owned()
    }

    fn write(list: &Self::Value, out: &mut Writer) -> fmt::Result {
        out.group(['[', ']'], S::MULTILINE, |out| list.iter().try_for_each(|item| S::write(item, out.entry())))
    }

    fn read(input: &mut dyn Input, reader: &mut Reader) -> Outcome<Self::Value> {
        let first = reader.rest().strip_prefix('[').unwrap_or(reader.rest());
        if first.trim_start_matches(|c: char| c.is_ascii_digit()).starts_with("..") {
            return Err(Stop::Refused(
                "a range cannot stand for a list; write each number, as in `[2, 3, 4]`".to_owned(),
            ));
        }
        reader.value::<Self>(input, Form::Any)
    }

    fn items(items: &mut dyn Items, reader: &mut Reader) -> Outcome<Self::Value> {
        read_list::<S>(items, reader, count_entry)
    }
}

/// A font's path, or a list of it and its fallbacks.
pub struct Fonts;

impl Syntax for Fonts {
    type Value = Listed<Word>;

    fn kind() -> Kind {
        List::<File>::kind()
    }

    fn expected() -> String {
        format!("{}, or a list of them in `[..]`", File::expected())
    }

    fn write(paths: &Self::Value, out: &mut Writer) -> fmt::Result {
        match &paths[..] {
            [only] => File::write(only, out),
            _ => List::<File>::write(paths, out),
        }
    }

    fn string(text: &str, reader: &mut Reader) -> Option<Self::Value> {
        File::string(text, reader).map(|path| Rc::new(vec![path]))
    }

    fn items(items: &mut dyn Items, reader: &mut Reader) -> Outcome<Self::Value> {
        List::<File>::items(items, reader)
    }
}

/// A list of nodes, within the limits on how many there are and how deep they go.
pub struct Nodes<S>(PhantomData<S>);

impl<S: Syntax> Syntax for Nodes<S> {
    type Value = Listed<S::Value>;

    fn kind() -> Kind {
        Kind::List(S::kind)
    }

    fn expected() -> String {
        "a list of nodes in `[..]`".to_owned()
    }

    fn write(list: &Self::Value, out: &mut Writer) -> fmt::Result {
        List::<S>::write(list, out)
    }

    fn items(items: &mut dyn Items, reader: &mut Reader) -> Outcome<Self::Value> {
        // The deepest node may still have an empty list of children.
        if reader.levels > limits::NESTING {
            return Err(Stop::Refused(format!("nodes nest past the limit of {} levels", limits::NESTING)));
        }
        reader.levels += 1;
        let nodes = read_list::<S>(items, reader, |reader| count(&mut reader.nodes, limits::NODES, "nodes"));
        reader.levels -= 1;
        nodes
    }
}

fn read_list<S: Syntax>(
    items: &mut dyn Items,
    reader: &mut Reader,
    counted: fn(&mut Reader) -> Step,
) -> Outcome<Listed<S::Value>> {
    let mut list = Vec::new();
    while let Some(item) = items.next(|item| reader.entry::<S>(item))? {
        counted(reader)?;
        list.extend(item);
    }
    list.shrink_to_fit();
    Ok(Some(Rc::new(list)))
}

fn count_entry(reader: &mut Reader) -> Step {
    count(&mut reader.entries, limits::ENTRIES, "entries in lists and maps")
}

fn count(so_far: &mut usize, limit: usize, what: &str) -> Step {
    *so_far += 1;
    if *so_far > limit { Err(Stop::Refused(format!("the file is over the limit of {limit} {what}"))) } else { Ok(()) }
}

/// `{"name": value}`, in the order written. No name may come twice.
pub struct Map<S>(PhantomData<S>);

impl<S: Syntax> Syntax for Map<S> {
    type Value = Entries<S::Value>;

    fn kind() -> Kind {
        Kind::Map(S::kind)
    }

    fn expected() -> String {
        r#"a map such as `{"name": ..}`"#.to_owned()
    }

    fn write(entries: &Self::Value, out: &mut Writer) -> fmt::Result {
        out.group(['{', '}'], S::MULTILINE, |out| {
            entries.iter().try_for_each(|(name, value)| {
                Name::write(name, out.entry())?;
                out.write_str(": ")?;
                S::write(value, out)
            })
        })
    }

    fn include(own: &mut Self::Value, included: &Self::Value) {
        let taken: FxHashSet<_> = own.iter().map(|(name, _)| name.shared()).collect();
        Rc::make_mut(own).extend(included.iter().filter(|(name, _)| !taken.contains(name.text())).cloned());
    }

    fn fields(fields: &mut dyn Fields, reader: &mut Reader) -> Outcome<Self::Value> {
        let (mut entries, mut names) = (Vec::new(), FxHashSet::default());
        while let Some(name) = fields.next_key(|key| reader.entry::<Name>(key))? {
            count_entry(reader)?;
            let name = name.and_then(|name| match names.insert(name.shared()) {
                true => Some(name),
                false => reader.refuse(format_args!("the name {name} is repeated")),
            });
            name.iter().for_each(|name| reader.pass(&format!("\"{}\"", name.text())));
            fields.value(&mut |input| reader.entry::<S>(input).map(|value| entries.extend(name.clone().zip(value))))?;
        }
        Ok(Some(Rc::new(entries)))
    }
}
