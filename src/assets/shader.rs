//! Users' fragment shaders: their text, and the uniforms that they declare.

use std::path::{Path, PathBuf};

use rustc_hash::FxHashSet;

use super::Files;
use crate::error::{Error, Result};
use crate::limits;

/// The types that a material's uniform can have.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum UniformKind {
    /// `float` to `vec4`, by its number of parts.
    Float(usize),
    /// `int` to `ivec4`, or `bool`.
    Int(usize),
}

impl UniformKind {
    pub fn parts(self) -> usize {
        let (Self::Float(parts) | Self::Int(parts)) = self;
        parts
    }

    pub fn glsl(self) -> &'static str {
        match self {
            Self::Float(parts) => ["float", "vec2", "vec3", "vec4"][parts - 1],
            Self::Int(parts) => ["int", "ivec2", "ivec3", "ivec4"][parts - 1],
        }
    }

    fn from_glsl(name: &str) -> Option<Self> {
        let name = if name == "bool" { "int" } else { name };
        (1..=4).flat_map(|parts| [Self::Float(parts), Self::Int(parts)]).find(|kind| kind.glsl() == name)
    }
}

/// A fragment shader as its author wrote it.
#[derive(Debug)]
pub(crate) struct Shader {
    /// Its file or, for one made from text, a name to use in errors.
    pub path: PathBuf,
    pub from_file: bool,
    pub source: String,
    /// What a material may set: all but `Time`, `TexelSize` and `FrameRect`. Each element of an array has its own entry.
    pub uniforms: Vec<(String, UniformKind)>,
    /// Samplers other than `Texture`.
    pub textures: Vec<String>,
    /// Where the source gives each of those to `texture2D`, with its index, in order. `None` if it uses one in any other
    /// way, so that no call can tell which sampler it has.
    pub reads: Option<Vec<(usize, usize)>>,
}

impl Shader {
    pub fn read(files: &mut Files, path: &Path) -> Result<Self> {
        Ok(Self { from_file: true, ..Self::new(path, files.read_text(path)?)? })
    }

    pub fn new(path: &Path, source: String) -> Result<Self> {
        let mut shader =
            Self { path: path.to_owned(), from_file: false, source, uniforms: vec![], textures: vec![], reads: None };
        let code = shader.code();
        // Such as the no-break spaces in code copied from a web page, which drivers explain badly.
        let is_odd = |(_, c): &(usize, char)| !c.is_ascii_graphic() && !c.is_ascii_whitespace();
        if let Some((offset, odd)) = code.char_indices().find(is_odd) {
            return Err(shader.error(offset, &format!("GLSL does not allow the character {odd:?} outside comments")));
        }
        if !code.contains("main") {
            return Err(shader.error(shader.source.trim_end().len(), "the shader has no `main` function"));
        }
        let mut seen = FxHashSet::default();
        for (count, Declaration { offset, kind, name }) in declarations(&code).enumerate() {
            if count == limits::MATERIAL_UNIFORMS {
                return Err(shader.error(offset, &format!("the limit is {count} uniforms and elements of arrays")));
            }
            // Each branch of an `#if` may declare the same uniform.
            if seen.insert(name.clone()) {
                shader.declare(kind, name).map_err(|cause| shader.error(offset, &cause))?;
            }
        }
        shader.reads = reads(&code, &shader.textures);
        Ok(shader)
    }

    fn declare(&mut self, kind: &str, name: String) -> Result<(), String> {
        const SUPPLIED: [(&str, &str); 4] =
            [("Texture", "sampler2D"), ("TexelSize", "vec2"), ("Time", "float"), ("FrameRect", "vec4")];
        if name.contains(|c: char| c.is_whitespace() || c == '=') {
            return Err("expected `;` after the uniform's name".to_owned());
        }
        if let Some(&(_, expected)) = SUPPLIED.iter().find(|(supplied, _)| *supplied == name) {
            return if kind == expected { Ok(()) } else { Err(format!("{name} must be a {expected}, not a {kind}")) };
        }
        if let Some(kind) = UniformKind::from_glsl(kind) {
            self.uniforms.push((name, kind));
        } else if kind != "sampler2D" {
            return Err(format!("uniform {name} is a {kind}; a material can set numbers, vectors and textures"));
        } else if self.textures.len() < limits::MATERIAL_TEXTURES {
            self.textures.push(name);
        } else {
            return Err(format!("the limit is {} textures besides Texture", limits::MATERIAL_TEXTURES));
        }
        Ok(())
    }

    fn error(&self, offset: usize, cause: &str) -> Error {
        Error::at_offset(&self.path, &self.source, offset, cause)
    }

    /// The source with comments blanked, since GLSL 100 allows only ASCII even there.
    pub fn code(&self) -> String {
        without_comments(&self.source)
    }
}

/// The offset of each place where `word` stands by itself.
fn mentions<'a>(code: &'a str, word: &'a str) -> impl Iterator<Item = usize> {
    let in_a_word = |c: char| c.is_ascii_alphanumeric() || c == '_';
    let offsets = code.match_indices(word).map(|(offset, _)| offset);
    offsets.filter(move |&at| !code[..at].ends_with(in_a_word) && !code[at + word.len()..].starts_with(in_a_word))
}

/// See [`Shader::reads`].
fn reads(code: &str, samplers: &[String]) -> Option<Vec<(usize, usize)>> {
    let mut found = Vec::new();
    for (index, name) in samplers.iter().enumerate() {
        // An array's elements may be picked by a variable.
        if name.contains('[') {
            return None;
        }
        for offset in mentions(code, name) {
            let before = code[..offset].trim_end();
            if before.strip_suffix('(').is_some_and(|call| call.trim_end().ends_with("texture2D")) {
                found.push((offset, index));
            } else {
                // Anything but its declaration gives up.
                mentions(before.rsplit(';').next()?, "uniform").next()?;
            }
        }
    }
    found.sort_unstable();
    Some(found)
}

struct Declaration<'a> {
    offset: usize,
    kind: &'a str,
    name: String,
}

/// Each uniform in turn, and each element of an array of them.
fn declarations(code: &str) -> impl Iterator<Item = Declaration<'_>> {
    const KEYWORD: &str = "uniform";
    mentions(code, KEYWORD).flat_map(move |offset| {
        let rest = &code[offset + KEYWORD.len()..];
        let (kind, variables) = kind_and_variables(rest.split(';').next().unwrap_or_default());
        let names = variables.split_terminator(',').flat_map(move |variable| elements(code, variable.trim()));
        names.map(move |name| Declaration { offset, kind, name })
    })
}

/// Splits `highp vec2 A, B` into `vec2` and `A, B`.
fn kind_and_variables(mut statement: &str) -> (&str, &str) {
    loop {
        let (word, rest) = statement.trim_start().split_once(char::is_whitespace).unwrap_or_default();
        if !["lowp", "mediump", "highp"].contains(&word) {
            return (word, rest);
        }
        statement = rest;
    }
}

/// The variable's name or, for an array, those of its elements.
fn elements<'a>(code: &str, variable: &'a str) -> impl Iterator<Item = String> + use<'a> {
    let array = variable.trim_end_matches(']').split_once('[');
    let count = array.and_then(|(_, length)| array_length(code, length.trim())).unwrap_or(1);
    (0..count).map(move |index| array.map_or(variable.to_owned(), |(name, _)| format!("{}[{index}]", name.trim())))
}

/// A literal, or the number that follows the first mention of a constant: `#define N 4`, `const int N = 4;`.
fn array_length(code: &str, length: &str) -> Option<usize> {
    let mut words = code.split(|c: char| c.is_whitespace() || c == '=' || c == ';').filter(|word| !word.is_empty());
    length.parse().ok().or_else(|| words.find(|word| *word == length).and(words.next())?.parse().ok())
}

/// `source` with spaces for its comments. Every byte keeps its offset and line.
fn without_comments(source: &str) -> String {
    let mut code = String::with_capacity(source.len());
    let mut rest = source;
    while let Some((before, after)) = rest.find('/').map(|slash| rest.split_at(slash)) {
        code.push_str(before);
        let length = match after.as_bytes().get(1) {
            Some(b'/') => after.find('\n').unwrap_or(after.len()),
            Some(b'*') => match after[2..].find("*/") {
                Some(end) => end + 4,
                // An unclosed comment is left for the driver to report.
                None => return code + after,
            },
            _ => 0,
        };
        code.extend(after.bytes().take(length).map(|byte| if byte == b'\n' { '\n' } else { ' ' }));
        if length == 0 {
            code.push('/');
        }
        rest = &after[length.max(1)..];
    }
    code + rest
}
