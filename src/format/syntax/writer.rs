//! Lays RON out as people write it: a node to a line.

use std::fmt::{self, Write};

use super::Syntax;

#[derive(Default)]
pub struct Writer {
    pub text: String,
    /// The field last written, to blame if writing fails.
    pub last_field: &'static str,
    indent: usize,
    /// For each open bracket: whether its entries have a line each, and whether it has had any.
    open: Vec<(bool, bool)>,
}

impl Writer {
    /// Writes what `entries` does between `brackets`. The outermost entries always have a line each.
    pub fn group(
        &mut self,
        brackets: [char; 2],
        lines: bool,
        entries: impl FnOnce(&mut Self) -> fmt::Result,
    ) -> fmt::Result {
        let lines = lines || self.open.is_empty();
        self.text.push(brackets[0]);
        self.open.push((lines, false));
        self.indent += usize::from(lines);
        entries(self)?;
        self.indent -= usize::from(lines);
        if self.open.pop() == Some((true, true)) {
            self.text.push(',');
            self.new_line();
        }
        self.write_char(brackets[1])
    }

    /// Call before each entry of a group.
    pub fn entry(&mut self) -> &mut Self {
        let (lines, started) = self.open.last_mut().expect("entries are written inside a group");
        match (*lines, std::mem::replace(started, true)) {
            (false, false) => {}
            (false, true) => self.text.push_str(", "),
            (true, started) => {
                self.text.extend(started.then_some(','));
                self.new_line();
            }
        }
        self
    }

    /// Call before the value of each field of a group.
    pub fn field(&mut self, name: &'static str) -> &mut Self {
        self.last_field = name;
        self.entry().text.extend([name, ": "]);
        self
    }

    /// `Name(value)`, in which a description's own brackets serve as the variant's.
    pub fn variant<S: Syntax>(&mut self, name: &str, value: &S::Value) -> fmt::Result {
        self.text.push_str(name);
        if S::MULTILINE { S::write(value, self) } else { self.group(['(', ')'], false, |out| S::write(value, out)) }
    }

    fn new_line(&mut self) {
        self.text.push('\n');
        self.text.extend(std::iter::repeat_n("    ", self.indent));
    }
}

impl Write for Writer {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        self.text.write_str(text)
    }
}
