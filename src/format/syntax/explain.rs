//! Puts `ron`'s errors in an author's terms.

use ron::Error as Ron;

use crate::error::{Error, shorten};

/// What is wrong, given the text from the place of the error on.
pub fn explain(error: &Ron, rest: &str) -> String {
    let expected = match error {
        Ron::NoSuchStructField { expected, found, .. } => return Error::unknown("field", found, *expected).to_string(),
        Ron::NoSuchEnumVariant { expected, found, .. } => return Error::unknown("name", found, *expected).to_string(),
        Ron::Message(message) => return message.clone(),
        _ if rest.starts_with('#') || *error == Ron::ExpectedAttribute => {
            return "a comment starts with `//`, not `#`, and a colour goes in double quotes".to_owned();
        }
        Ron::ExpectedChar => return "text goes in double quotes, not single ones".to_owned(),
        Ron::ExceededRecursionLimit | Ron::ExpectedRawValue => return "brackets are nested past the limit".to_owned(),
        Ron::ExpectedStringEnd => return "this string has no closing quote".to_owned(),
        Ron::Eof => return "the file ends too soon".to_owned(),
        Ron::InvalidEscape(_) => {
            return r"this is not a valid escape; in a path write `/` or `\\` between folders".to_owned();
        }
        Ron::ExpectedDifferentStructName { expected, .. } => &format!("`{expected}(` or `(`"),
        Ron::ExpectedComma => "`,` or a closing bracket",
        Ron::ExpectedMapColon => "`:`",
        Ron::ExpectedIdentifier | Ron::SuggestRawIdentifier(_) => "a name without quotes",
        Ron::ExpectedStructLike | Ron::ExpectedNamedStructLike(_) => "`(`",
        Ron::ExpectedStructLikeEnd | Ron::ExpectedOptionEnd => "`)`",
        Ron::UnexpectedChar(_) => "a value",
        Ron::ExpectedFloat | Ron::ExpectedInteger => "a number",
        Ron::TrailingCharacters => "the end of the file",
        other => {
            let mut message = other.to_string();
            message.get_mut(..1).map(str::make_ascii_lowercase);
            return message;
        }
    };
    format!("expected {expected}, found {}", token(rest))
}

/// The word, string or sign that `text` starts with, for a message.
pub fn token(text: &str) -> String {
    let Some(first) = text.chars().next() else { return "the end of the file".to_owned() };
    let length = text.find(|c: char| c.is_whitespace() || c.is_control() || "()[]{},:".contains(c));
    match &text[..length.unwrap_or(text.len())] {
        "" => format!("`{}`", first.escape_debug()),
        word => format!("`{}`", shorten(word, 40)),
    }
}
