//! Lists and maps. They are shared, so that inheriting one from a prefab copies nothing.

use std::fmt::{self, Write};
use std::marker::PhantomData;
use std::rc::Rc;

use rustc_hash::FxHashSet;
use serde::de::{self, Deserializer, MapAccess, SeqAccess};

use super::{File, Kind, Name, Outcome, Reader, Syntax, Word, Writer};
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

    fn read<'de, D: Deserializer<'de>>(input: D, reader: &mut Reader) -> Outcome<Self::Value, D::Error> {
        let first = reader.rest().strip_prefix('[').unwrap_or(reader.rest());
        if first.trim_start_matches(|c: char| c.is_ascii_digit()).starts_with("..") {
            return Err(de::Error::custom("a range cannot stand for a list; write each number, as in `[2, 3, 4]`"));
        }
        input.deserialize_any(reader.visitor::<Self>())
    }

    fn items<'de, A: SeqAccess<'de>>(items: A, reader: &mut Reader) -> Outcome<Self::Value, A::Error> {
        read_list::<S, A>(items, reader, count_entry)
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

    fn items<'de, A: SeqAccess<'de>>(items: A, reader: &mut Reader) -> Outcome<Self::Value, A::Error> {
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

    fn items<'de, A: SeqAccess<'de>>(items: A, reader: &mut Reader) -> Outcome<Self::Value, A::Error> {
        // The deepest node may still have an empty list of children.
        if reader.levels > limits::NESTING {
            return Err(de::Error::custom(format_args!("nodes nest past the limit of {} levels", limits::NESTING)));
        }
        reader.levels += 1;
        let nodes = read_list::<S, A>(items, reader, |reader| count(&mut reader.nodes, limits::NODES, "nodes"));
        reader.levels -= 1;
        nodes
    }
}

fn read_list<'de, S: Syntax, A: SeqAccess<'de>>(
    mut items: A,
    reader: &mut Reader,
    counted: fn(&mut Reader) -> Result<(), A::Error>,
) -> Outcome<Listed<S::Value>, A::Error> {
    let mut list = Vec::new();
    while let Some(item) = items.next_element_seed(reader.visitor::<S>())? {
        counted(reader)?;
        list.extend(item);
    }
    list.shrink_to_fit();
    Ok(Some(Rc::new(list)))
}

fn count_entry<E: de::Error>(reader: &mut Reader) -> Result<(), E> {
    count(&mut reader.entries, limits::ENTRIES, "entries in lists and maps")
}

fn count<E: de::Error>(so_far: &mut usize, limit: usize, what: &str) -> Result<(), E> {
    *so_far += 1;
    if *so_far > limit { Err(E::custom(format_args!("the file is over the limit of {limit} {what}"))) } else { Ok(()) }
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

    fn fields<'de, A: MapAccess<'de>>(mut fields: A, reader: &mut Reader) -> Outcome<Self::Value, A::Error> {
        let (mut entries, mut names) = (Vec::new(), FxHashSet::default());
        while let Some(name) = fields.next_key_seed(reader.visitor::<Name>())? {
            count_entry(reader)?;
            let name = name.and_then(|name| match names.insert(name.shared()) {
                true => Some(name),
                false => reader.refuse(format_args!("the name {name} is repeated")),
            });
            name.iter().for_each(|name| reader.pass(&format!("\"{}\"", name.text())));
            entries.extend(name.zip(fields.next_value_seed(reader.visitor::<S>())?));
        }
        Ok(Some(Rc::new(entries)))
    }
}
