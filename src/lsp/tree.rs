//! Takes RON that may be half written; gives a tree of whatever is there. It never fails.

use std::borrow::Cow;
use std::ops::Range;

use crate::format::tooling::skip_trivia;

/// Brackets deeper than this are not looked into. The loader refuses them long before.
const DEEPEST: usize = 600;

pub struct Value<'a> {
    /// In bytes.
    pub range: Range<usize>,
    pub form: Form<'a>,
}

pub enum Form<'a> {
    /// What is between the quotes, with any escapes as they are written.
    Text {
        content: &'a str,
        start: usize,
    },
    /// A number, or a name with no bracket after it.
    Word(&'a str),
    Group(Box<Group<'a>>),
}

/// `Name(..)`, `(..)`, `[..]` or `{..}`.
pub struct Group<'a> {
    pub name: &'a str,
    pub bracket: char,
    /// Between the brackets.
    pub inside: Range<usize>,
    pub entries: Vec<Entry<'a>>,
}

/// `key: value`, `key:` or `value`.
pub struct Entry<'a> {
    pub key: Option<Value<'a>>,
    pub value: Option<Value<'a>>,
    /// From just after the colon to the value, or to wherever the entry ends. Empty without a key.
    pub gap: Range<usize>,
}

impl<'a> Value<'a> {
    /// The content of a string or a word.
    pub fn text(&self) -> Option<&'a str> {
        match self.form {
            Form::Text { content: text, .. } | Form::Word(text) => Some(text),
            Form::Group(_) => None,
        }
    }

    /// The content of a string, with its escapes undone.
    pub fn string(&self) -> Option<String> {
        let Form::Text { content, .. } = self.form else { return None };
        let unescaped = content.contains('\\').then(|| ron::from_str(&format!("\"{content}\"")).ok());
        Some(unescaped.flatten().unwrap_or_else(|| content.to_owned()))
    }

    pub fn entries(&self) -> &[Entry<'a>] {
        if let Form::Group(group) = &self.form { &group.entries } else { &[] }
    }

    pub fn items(&self) -> impl Iterator<Item = &Self> {
        self.entries().iter().filter_map(|entry| entry.value.as_ref())
    }

    pub fn field(&self, name: &str) -> Option<&Self> {
        self.entries().iter().find(|entry| entry.name() == Some(name))?.value.as_ref()
    }

    /// Whether a cursor at `offset` is on it or at either end of it.
    pub fn touches(&self, offset: usize) -> bool {
        (self.range.start..=self.range.end).contains(&offset)
    }
}

impl Group<'_> {
    /// Whether `offset`, which lies between this group's values in `text`, is in a comment.
    pub fn has_comment_at(&self, text: &str, offset: usize) -> bool {
        let ends = self.entries.iter().flat_map(|entry| {
            let [key, value] = [&entry.key, &entry.value].map(|part| part.as_ref().map(|part| part.range.end));
            [key, Some(entry.gap.start), value]
        });
        let last_end = ends.flatten().filter(|&end| end <= offset).max().unwrap_or(self.inside.start);
        // A letter typed there would be skipped with the comment.
        let with_a_letter = format!("{}x", &text[last_end..offset]);
        let mut rest = skip_trivia(&with_a_letter);
        while let Some(after) = rest.strip_prefix(',') {
            rest = skip_trivia(after);
        }
        rest.is_empty()
    }
}

impl<'a> Entry<'a> {
    pub fn name(&self) -> Option<&'a str> {
        self.key.as_ref()?.text()
    }
}

/// How much of a scene's `nodes` is parsed. The rest are left as empty groups, which is far quicker in a long file.
#[derive(Clone, Copy)]
pub enum Detail {
    All,
    /// The nodes that a cursor at this offset is in.
    Cursor(usize),
    /// Every node, but not the structs in its fields.
    NodeNames,
}

pub fn parse(text: &str, detail: Detail) -> Option<Value<'_>> {
    let mut parser = Parser { text, at: 0, open: Vec::new(), detail, is_in_nodes: false };
    // Attributes such as `#![enable(..)]` may come first.
    while parser.peek() == Some('#') {
        parser.at += parser.rest().find(']').map_or(parser.rest().len(), |end| end + 1);
    }
    parser.value()
}

fn ends_a_word(byte: u8) -> bool {
    matches!(byte, 0..=b' ' | b'(' | b')' | b'[' | b']' | b'{' | b'}' | b',' | b':' | b'"' | b'/')
}

/// How much of `body` belongs to a string that has no closing quote: all up to a `cursor` on its line, and then up to
/// what could end a value.
fn unclosed_length(body: &str, cursor: Option<usize>) -> usize {
    let line = body.split(['\n', '\r']).next().unwrap_or_default();
    let typed = cursor.filter(|&cursor| cursor <= line.len()).unwrap_or(0);
    line[typed..].find([')', ']', ',']).map_or(line.len(), |rest| typed + rest)
}

/// Where the `(` that `bytes` start with is closed. `None` if it takes the parser to tell: at a comment, a raw string,
/// an escape or a string of several lines.
fn closing_bracket(bytes: &[u8]) -> Option<usize> {
    let (mut rest, mut depth) = (bytes.iter(), 0);
    loop {
        match rest.next()? {
            b'"' if rest.find(|byte| matches!(byte, b'"' | b'\\' | b'\n'))? != &b'"' => return None,
            b'/' | b'#' => return None,
            b'(' | b'[' | b'{' => depth += 1,
            b')' if depth == 1 => return Some(bytes.len() - rest.len() - 1),
            b']' | b'}' if depth == 1 => return None,
            b')' | b']' | b'}' => depth -= 1,
            _ => {}
        }
    }
}

struct Parser<'a> {
    text: &'a str,
    at: usize,
    /// The closing bracket of each group that is open.
    open: Vec<char>,
    detail: Detail,
    is_in_nodes: bool,
}

impl<'a> Parser<'a> {
    fn rest(&self) -> &'a str {
        &self.text[self.at..]
    }

    /// How far the cursor is past `start`, if there is one there.
    fn cursor_after(&self, start: usize) -> Option<usize> {
        if let Detail::Cursor(cursor) = self.detail { cursor.checked_sub(start) } else { None }
    }

    /// Skips to the next token, and gives its first character.
    fn peek(&mut self) -> Option<char> {
        // Most tokens follow one another directly.
        match self.text.as_bytes().get(self.at) {
            Some(&byte) if byte.is_ascii_graphic() && byte != b'/' => return Some(byte.into()),
            _ => self.at = self.text.len() - skip_trivia(self.rest()).len(),
        }
        self.rest().chars().next()
    }

    /// `None`, with nothing taken but space, if no value starts here.
    fn value(&mut self) -> Option<Value<'a>> {
        self.peek()?;
        let start = self.at;
        if let Some(form) = self.string() {
            return Some(Value { range: start..self.at, form });
        }
        let rest = self.rest();
        let word = &rest[..rest.bytes().position(ends_a_word).unwrap_or(rest.len())];
        self.at += word.len();
        let after_word = self.at;
        self.at += self.rest().len() - self.rest().trim_start_matches(' ').len();
        let close = match self.rest().chars().next() {
            Some('(') if word.is_empty() || word.starts_with(char::is_uppercase) => ')',
            Some('[') if word.is_empty() => ']',
            Some('{') if word.is_empty() => '}',
            _ => {
                self.at = after_word;
                return (!word.is_empty()).then_some(Value { range: start..after_word, form: Form::Word(word) });
            }
        };
        let group = self.group(word, close)?;
        Some(Value { range: start..self.at, form: Form::Group(group.into()) })
    }

    fn string(&mut self) -> Option<Form<'a>> {
        let rest = self.rest();
        let hashes = rest.strip_prefix('r').map(|raw| &raw[..raw.len() - raw.trim_start_matches('#').len()]);
        let body = rest[hashes.map_or(0, |hashes| 1 + hashes.len())..].strip_prefix('"')?;
        let closer = hashes.map_or(Cow::Borrowed("\""), |hashes| format!("\"{hashes}").into());
        let mut is_escaped = false;
        let ends_it = |c| {
            let is_end = c == '"' && !is_escaped;
            is_escaped = c == '\\' && !is_escaped;
            is_end
        };
        let end = if hashes.is_some() { body.find(&*closer) } else { body.find(ends_it) };
        // A quote on a later line that no value could end at opens another string: this one is still being typed.
        let is_closed = |&end: &usize| {
            let next = skip_trivia(&body[end + closer.len()..]);
            !body[..end].contains('\n') || next.starts_with([',', ':', ')', ']', '}'])
        };
        let start = self.text.len() - body.len();
        let (length, closer) = match end.filter(is_closed) {
            Some(end) => (end, closer.len()),
            None => (unclosed_length(body, self.cursor_after(start)), 0),
        };
        self.at = start + length + closer;
        Some(Form::Text { content: &body[..length], start })
    }

    fn group(&mut self, name: &'a str, close: char) -> Option<Group<'a>> {
        if self.open.len() == DEEPEST {
            self.at = self.text.len();
            return None;
        }
        let bracket = self.rest().chars().next()?;
        if let Some(end) = self.end_of_skipped_group() {
            let start = std::mem::replace(&mut self.at, end + 1);
            return Some(Group { name, bracket, inside: start + 1..end, entries: Vec::new() });
        }
        self.at += 1;
        self.open.push(close);
        let (start, mut entries) = (self.at, Vec::new());
        // The bracket of an outer group closes this one too.
        while let Some(next) = self.peek().filter(|next| !(matches!(next, ')' | ']' | '}') && self.open.contains(next)))
        {
            match (next != ',').then(|| self.value()).flatten() {
                Some(first) => entries.push(self.entry(first)),
                None if self.rest().starts_with(next) => self.at += next.len_utf8(),
                None => {}
            }
        }
        self.open.pop();
        let inside = start..self.at;
        self.at += usize::from(self.rest().starts_with(close));
        Some(Group { name, bracket, inside, entries })
    }

    /// Where the group that starts here closes, if it is not wanted and can be skipped.
    fn end_of_skipped_group(&self) -> Option<usize> {
        let within = self.open.last().filter(|_| self.is_in_nodes && self.rest().starts_with('('))?;
        let limit = match (self.detail, within) {
            (Detail::Cursor(cursor), ']') if self.at < cursor => cursor - 1,
            (Detail::Cursor(_), ']') | (Detail::NodeNames, ')') => self.text.len(),
            _ => return None,
        };
        Some(self.at + closing_bracket(&self.text.as_bytes()[self.at..limit])?)
    }

    fn entry(&mut self, first: Value<'a>) -> Entry<'a> {
        if self.peek() != Some(':') {
            return Entry { gap: first.range.start..first.range.start, key: None, value: Some(first) };
        }
        self.at += 1;
        let after_colon = self.at;
        self.peek();
        let gap = after_colon..self.at;
        // In `a: b: 1`, the value of `a` is yet to be typed.
        let after_name = self.rest().trim_start_matches(|c: char| c.is_alphanumeric() || c == '_');
        if self.open.len() == 1 {
            self.is_in_nodes = first.text() == Some("nodes");
        }
        let value = if after_name.starts_with(':') { None } else { self.value() };
        Entry { key: Some(first), value, gap }
    }
}
