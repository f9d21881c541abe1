//! Users' fragment shaders: their text, and the uniforms that they declare.

use std::path::{Path, PathBuf};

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
    /// Its file or, for one made from text, the name that stands for that.
    pub path: PathBuf,
    pub from_file: bool,
    pub source: String,
    /// What a material may set: all but `Time` and `TexelSize`. Each element of an array has its own entry.
    pub uniforms: Vec<(String, UniformKind)>,
    /// Samplers other than `Texture`.
    pub textures: Vec<String>,
}

impl Shader {
    pub fn read(files: &mut Files, path: &Path) -> Result<Self> {
        Ok(Self { from_file: true, ..Self::new(path, files.read_text(path)?)? })
    }

    pub fn new(path: &Path, source: String) -> Result<Self> {
        let (mut uniforms, mut textures) = (Vec::new(), Vec::new());
        let code = without_comments(&source);
        // Such as the no-break spaces in code copied from a web page, which drivers explain badly.
        if let Some((offset, odd)) =
            code.char_indices().find(|(_, c)| !c.is_ascii_graphic() && !c.is_ascii_whitespace())
        {
            let cause = format!("GLSL does not allow the character {odd:?} outside comments");
            return Err(Error::at_end_of(path, &source[..offset], &cause));
        }
        if !code.contains("main") {
            return Err(Error::at_end_of(path, source.trim_end(), "the shader has no `main` function"));
        }
        for Declaration { offset, kind, name } in declarations(&code) {
            let refuse = |cause: String| Err(Error::at_end_of(path, &source[..offset], &cause));
            let supplied = [("Texture", "sampler2D"), ("TexelSize", "vec2"), ("Time", "float")];
            match (supplied.iter().find(|(supplied, _)| *supplied == name), UniformKind::from_glsl(kind)) {
                _ if name.contains([' ', '=']) => return refuse("expected `;` after the uniform's name".to_owned()),
                (Some((_, expected)), _) if kind == *expected => {}
                (Some((_, expected)), _) => return refuse(format!("{name} must be a {expected}, not a {kind}")),
                (None, Some(kind)) => uniforms.push((name, kind)),
                (None, None) if kind != "sampler2D" => {
                    return refuse(format!(
                        "uniform {name} is a {kind}; a material can set numbers, vectors and textures"
                    ));
                }
                (None, None) if textures.len() == limits::MATERIAL_TEXTURES => {
                    return refuse(format!("the limit is {} textures besides Texture", limits::MATERIAL_TEXTURES));
                }
                (None, None) => textures.push(name),
            }
        }
        Ok(Self { path: path.to_owned(), from_file: false, source, uniforms, textures })
    }

    /// The source with comments blanked, since GLSL 100 allows only ASCII even there.
    pub fn code(&self) -> String {
        without_comments(&self.source)
    }
}

struct Declaration<'a> {
    offset: usize,
    kind: &'a str,
    name: String,
}

fn declarations(code: &str) -> Vec<Declaration<'_>> {
    const LONGEST_ARRAY: usize = 1024;
    let in_a_word = |c: char| c.is_ascii_alphanumeric() || c == '_';
    let mut found = Vec::new();
    for (offset, keyword) in code.match_indices("uniform") {
        let rest = &code[offset + keyword.len()..];
        if code[..offset].ends_with(in_a_word) || rest.starts_with(in_a_word) {
            continue;
        }
        let mut words = rest.split(';').next().unwrap_or_default().split_whitespace();
        let Some(kind) = words.find(|word| !["lowp", "mediump", "highp"].contains(word)) else { continue };
        for variable in words.collect::<Vec<_>>().join(" ").split(',').map(str::trim) {
            let mut declare = |name| found.push(Declaration { offset, kind, name });
            match variable.trim_end_matches(']').split_once('[') {
                Some((array, length)) => {
                    let length = array_length(code, length.trim()).unwrap_or(1).min(LONGEST_ARRAY);
                    (0..length).for_each(|index| declare(format!("{}[{index}]", array.trim())));
                }
                None => declare(variable.to_owned()),
            }
        }
    }
    found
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
            Some(b'*') => after[2..].find("*/").map_or(0, |end| end + 4),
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
