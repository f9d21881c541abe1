//! Wraps a user's shader for our textures, and turns the driver's complaints back into places in the user's file.

use macroquad::miniquad::ShaderError;

use crate::assets::Shader;
use crate::error::{Diagnostic, Error, Location};

const VERSION: &str = "#version 100\n";
const PRELUDE: &str = include_str!("../../shaders/material.glsl");

pub(super) struct Wrapped {
    pub code: String,
    /// How many of the user's lines come before the prelude.
    header_lines: usize,
    added_version: bool,
}

impl Wrapped {
    pub fn new(shader: &Shader, blends_by_alpha: bool) -> Self {
        let code = with_alpha_modes(shader);
        let header_lines = header_lines(&code);
        let split = code.split_inclusive('\n').take(header_lines).map(str::len).sum();
        let added_version = !code.lines().any(|line| directive(line) == Some("version"));
        let version = if added_version { VERSION } else { "" };
        let switch = format!("#define limn_BLENDS_BY_ALPHA {}\n", u8::from(blends_by_alpha));
        Self { code: [version, &code[..split], &switch, PRELUDE, &code[split..]].concat(), header_lines, added_version }
    }

    pub fn explain(&self, shader: &Shader, error: ShaderError) -> Error {
        const MOST_SHOWN: usize = 5;
        let log = match error {
            ShaderError::CompilationError { error_message, .. } | ShaderError::LinkError(error_message) => {
                error_message
            }
            ShaderError::FFINulError(error) => error.to_string(),
        };
        let log = log.replace("limn_sample", "texture2D").replace("limn_main", "main");
        let diagnostic = |(line, message): (usize, &str)| {
            let text = shader.source.lines().nth(line - 1).unwrap_or_default();
            let column = 1 + text.chars().take_while(|c| c.is_whitespace()).count();
            Diagnostic::new(Location { file: shader.path.clone(), line, column }, text, message)
        };
        let errors = log.lines().filter(|line| !line.to_lowercase().contains("warning"));
        let located = errors.filter_map(place_in_log).map(|(line, message)| (self.users_line(line, shader), message));
        // A line's later errors mostly follow from its first.
        let mut located: Vec<_> = located.collect();
        located.dedup_by_key(|(line, _)| *line);
        let mut diagnostics: Vec<_> = located.into_iter().take(MOST_SHOWN).map(diagnostic).collect();
        if diagnostics.is_empty() {
            diagnostics.push(diagnostic((1, log.trim_matches(['\0', '\n', ' ']).trim_start_matches("error: "))));
        }
        Error::Invalid(diagnostics)
    }

    fn users_line(&self, line: usize, shader: &Shader) -> usize {
        let line = line.saturating_sub(self.added_version.into());
        let prelude_with_switch = PRELUDE.lines().count() + 1;
        let line = if line > self.header_lines { line.saturating_sub(prelude_with_switch) } else { line };
        line.min(shader.source.lines().count()).max(1)
    }
}

/// The shader's code, where each call that reads one of its own samplers also says how that holds its alpha.
fn with_alpha_modes(shader: &Shader) -> String {
    let (code, mut result, mut copied) = (shader.code(), String::new(), 0);
    for &(offset, index) in shader.reads.iter().flatten() {
        let sampler = index + 1;
        result += &code[std::mem::replace(&mut copied, offset)..offset];
        result += &format!("limn_Straight{}[{}], ", sampler / 4, sampler % 4);
    }
    result + &code[copied..]
}

fn directive(line: &str) -> Option<&str> {
    line.trim_start().strip_prefix('#')?.split_whitespace().next()
}

/// The lines up to the last `#version` or `#extension`, with the end of any `#if` round it. No code may precede those.
fn header_lines(code: &str) -> usize {
    let (mut count, mut depth, mut open) = (0, 0, false);
    for (index, line) in code.split_inclusive('\n').enumerate().filter(|(_, line)| line.ends_with('\n')) {
        match directive(line) {
            Some("version" | "extension") => open = true,
            Some("if" | "ifdef" | "ifndef") => depth += 1,
            Some("endif") => depth -= 1,
            _ => {}
        }
        if open && depth == 0 {
            (count, open) = (index + 1, false);
        }
    }
    count
}

/// Drivers write `0:12(5): error: …`, `0(12) : error C1008: …` or `ERROR: 0:12: …`.
fn place_in_log(entry: &str) -> Option<(usize, &str)> {
    let rest = entry.trim_start_matches("ERROR: ").strip_prefix('0')?.strip_prefix([':', '('])?;
    let line = rest.split(|c: char| !c.is_ascii_digit()).next()?.parse().ok()?;
    let message = rest.split_once(": ")?.1;
    Some((line, message.trim_start_matches("error: ").trim_end_matches('\0')))
}

#[cfg(test)]
mod tests {
    use super::place_in_log;

    #[test]
    fn each_drivers_log_gives_its_line() {
        assert_eq!(place_in_log("0:12(5): error: `x' undeclared"), Some((12, "`x' undeclared")));
        assert_eq!(
            place_in_log("0(7) : error C1503: undefined variable"),
            Some((7, "error C1503: undefined variable"))
        );
        assert_eq!(place_in_log("ERROR: 0:3: 'x' : undeclared identifier"), Some((3, "'x' : undeclared identifier")));
        assert_eq!(place_in_log("error: linking failed"), None);
    }
}
