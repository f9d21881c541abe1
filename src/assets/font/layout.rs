//! Lays text out with parley, which chooses fonts, shapes, orders mixed directions and breaks lines.
//!
//! Each paragraph is laid out alone, so that it has its own direction, and the lines are then stacked here.

use std::borrow::Cow;
use std::collections::BTreeSet;
use std::hash::BuildHasher;
use std::ops::Range;
use std::sync::{Arc, PoisonError};

use icu_segmenter::GraphemeClusterSegmenter;
use macroquad::math::{Vec2, vec2};
use parley::fontique::{Blob, FontInfoOverride};
use parley::{
    BreakReason, FontContext, FontFamily, FontFamilyName, FontWeight, Layout, LayoutContext, OverflowWrap, TextStyle,
};
use read_fonts::model::NormalizedCoord;
use read_fonts::types::GlyphId;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::plain::PlainShaper;
use super::{Block, Face, Font, Glyph, GlyphArt, Run, TextAlign, Typeset};

/// The size at which parley works. Fonts that adjust their spacing to their size take it for reading size.
const EM: f32 = 16.0;
/// The code points of one character that are kept. Shaping thousands is slow, and no language needs 32.
const LONGEST_CHARACTER: usize = 32;

impl Font {
    /// Fills `typeset`, and logs any character that no font has, the first time that it is met.
    pub(crate) fn lay_out<'a>(&self, runs: impl Iterator<Item = Run<'a>>, block: Block, typeset: &mut Typeset) {
        self.with_layouter(|layouter| {
            layouter.lay_out(runs, block, typeset);
            let Layouter { missing, logged, .. } = layouter;
            missing.retain(|&character| logged.insert(character));
            if let Some(complaint) = complaint(missing) {
                macroquad::logging::warn!("{}", complaint);
            }
        });
    }

    /// Says which characters of `string` would be drawn as boxes, if any would.
    pub(crate) fn missing_glyphs(&self, string: &str) -> Option<String> {
        self.with_layouter(|layouter| {
            // Only shaping can tell for sure, since it composes accents and hides joiners. It is seldom needed.
            if string.chars().all(|c| c.is_control() || layouter.faces.iter().any(|known| known.face.has(c))) {
                return None;
            }
            let run = Run { string, size: 1.0, weight: FontWeight::NORMAL.value() };
            layouter.lay_out([run].into_iter(), Block::default(), &mut Typeset::default());
            complaint(&layouter.missing)
        })
    }

    fn with_layouter<T>(&self, work: impl FnOnce(&mut Layouter) -> T) -> T {
        let mut layouter = self.0.layouter.lock().unwrap_or_else(PoisonError::into_inner);
        work(layouter.get_or_insert_with(|| Layouter::new(&self.0.faces)))
    }
}

fn complaint(missing: &BTreeSet<char>) -> Option<String> {
    const LISTED: usize = 8;
    if missing.is_empty() {
        return None;
    }
    let names: Vec<_> = missing.iter().take(LISTED).map(|&c| format!("{c:?} (U+{:04X})", u32::from(c))).collect();
    let more = if missing.len() > LISTED { format!(" and {} more", missing.len() - LISTED) } else { String::new() };
    Some(format!("no font has a glyph for {}{more}; add one that does to `font: [..]`", names.join(", ")))
}

/// parley's state for one list of fonts, and buffers that each layout reuses.
pub(super) struct Layouter {
    faces: Vec<KnownFace>,
    families: Vec<FontFamilyName<'static>>,
    /// Ems from the middle of a line down to its baseline, by the first font.
    baseline: f32,
    plain: PlainShaper,
    fonts: FontContext,
    context: LayoutContext<()>,
    paragraph: Layout<()>,
    source: Source,
    lines: Vec<Line>,
    /// What the last layout found no glyph for.
    missing: BTreeSet<char>,
    logged: BTreeSet<char>,
}

struct KnownFace {
    face: Arc<Face>,
    blob: u64,
    is_pixel_art: bool,
    /// By glyph, and a hash of the location among a variable font's axes.
    art: FxHashMap<(u32, u64), Option<GlyphArt>>,
}

/// The runs as one string, in which the only control character is `\n`.
#[derive(Default)]
struct Source {
    string: String,
    /// Where each character starts in `string`.
    characters: Vec<usize>,
    styles: Vec<Style>,
}

struct Style {
    /// Where its run ends in the string.
    end: usize,
    size: f32,
    weight: f32,
}

struct Line {
    glyphs: Range<usize>,
    length: f32,
    is_right_to_left: bool,
}

impl Source {
    fn fill<'a>(&mut self, runs: impl Iterator<Item = Run<'a>>) {
        self.string.clear();
        self.characters.clear();
        self.styles.clear();
        for Run { string, size, weight } in runs {
            let mut start = 0;
            for end in GraphemeClusterSegmenter::new().segment_str(string).skip(1) {
                self.characters.push(self.string.len());
                match &string[std::mem::replace(&mut start, end)..end] {
                    "\t" => self.string.push_str("    "),
                    "\n" | "\r\n" | "\r" | "\u{b}" | "\u{c}" | "\u{85}" => self.string.push('\n'),
                    control if control.starts_with(char::is_control) => {}
                    character => self.string.extend(character.chars().take(LONGEST_CHARACTER)),
                }
            }
            // Values from a game may be anything.
            let size = if size >= 0.0 { size.min(1e6) } else { 0.0 };
            let weight = if weight >= 1.0 { weight.min(1000.0).round() } else { 1.0 };
            self.styles.push(Style { end: self.string.len(), size, weight });
        }
    }

    fn run_at(&self, byte: usize) -> usize {
        self.styles.partition_point(|style| style.end <= byte).min(self.styles.len() - 1)
    }

    fn character_at(&self, byte: usize) -> usize {
        self.characters.partition_point(|&start| start <= byte) - 1
    }
}

impl KnownFace {
    /// The glyph `id`, if it has ink, for the text at `byte`. `coords` place it among a variable font's axes.
    fn glyph(
        &mut self,
        id: u32,
        coords: &[NormalizedCoord],
        source: &Source,
        byte: usize,
        position: Vec2,
    ) -> Option<Glyph> {
        let art = self.art.entry((id, FxBuildHasher.hash_one(coords)));
        let art = art.or_insert_with(|| self.face.art(GlyphId::new(id), coords)).clone()?;
        let run = source.run_at(byte);
        Some(Glyph {
            art,
            position,
            size: source.styles[run].size,
            run: run as u32,
            character: source.character_at(byte) as u32,
            is_pixel_art: self.is_pixel_art,
        })
    }
}

/// Makes room for a line whose largest letters are `size`, and gives its baseline.
fn next_baseline(typeset: &mut Typeset, below_middle: f32, line_height: f32, size: f32) -> f32 {
    typeset.size.y += line_height * size;
    typeset.size.y + (below_middle - line_height / 2.0) * size
}

impl Layouter {
    fn new(faces: &[Arc<Face>]) -> Self {
        let built_in = Face::new(notosans::REGULAR_TTF.into(), None).expect("the built-in font is sound");
        let (mut fonts, mut families) = (FontContext::new(), Vec::new());
        let register = |face: Arc<Face>| {
            // Each gets a name of its own, since two files may claim the same one.
            let (name, blob) = (families.len().to_string(), Blob::new(face.bytes.clone()));
            let renamed = FontInfoOverride { family_name: Some(&name), ..FontInfoOverride::default() };
            fonts.collection.register_fonts(blob.clone(), Some(renamed));
            families.push(FontFamilyName::Named(name.into()));
            KnownFace { blob: blob.id(), is_pixel_art: face.is_pixel_art(), face, art: FxHashMap::default() }
        };
        let faces: Vec<_> = faces.iter().cloned().chain([Arc::new(built_in)]).map(register).collect();
        Self {
            baseline: faces[0].face.baseline(),
            plain: PlainShaper::new(&faces[0].face),
            faces,
            families,
            fonts,
            context: LayoutContext::new(),
            paragraph: Layout::new(),
            source: Source::default(),
            lines: Vec::new(),
            missing: BTreeSet::new(),
            logged: BTreeSet::new(),
        }
    }

    fn lay_out<'a>(&mut self, runs: impl Iterator<Item = Run<'a>>, block: Block, typeset: &mut Typeset) {
        let mut source = std::mem::take(&mut self.source);
        source.fill(runs);
        self.lines.clear();
        self.missing.clear();
        typeset.glyphs.clear();
        typeset.size.y = 0.0;
        typeset.characters = source.characters.len() as u32;
        for paragraph in source.string.split('\n') {
            let start = paragraph.as_ptr().addr() - source.string.as_ptr().addr();
            let bytes = start..start + paragraph.len();
            if !self.add_plain_line(&source, bytes.clone(), block, typeset) {
                self.break_lines(&source, bytes, block.wrap);
                self.add_lines(&source, start, block.line_height, typeset);
            }
        }
        self.source = source;

        typeset.size.x = block.wrap.unwrap_or_else(|| self.lines.iter().map(|line| line.length).fold(0.0, f32::max));
        for line in &self.lines {
            let share_before = match block.align {
                TextAlign::Start => f32::from(line.is_right_to_left),
                TextAlign::Left => 0.0,
                TextAlign::Center => 0.5,
                TextAlign::Right => 1.0,
            };
            let indent = (typeset.size.x - line.length) * share_before;
            typeset.glyphs[line.glyphs.clone()].iter_mut().for_each(|glyph| glyph.position.x += indent);
        }
    }

    /// Adds the paragraph at `bytes` if it is one plain line in one style. Returns whether it was.
    fn add_plain_line(&mut self, source: &Source, bytes: Range<usize>, block: Block, typeset: &mut Typeset) -> bool {
        let Style { end, size, weight } = source.styles[source.run_at(bytes.start)];
        if end < bytes.end {
            return false;
        }
        let Some(line) = self.plain.shape(&source.string[bytes.clone()], weight) else { return false };
        let length = line.length * size;
        if !block.wrap.is_none_or(|wrap| length <= wrap) {
            return false;
        }
        let origin = vec2(0.0, next_baseline(typeset, self.baseline, block.line_height, size));
        let first_glyph = typeset.glyphs.len();
        for glyph in line.glyphs {
            let (byte, position) = (bytes.start + glyph.byte, origin + glyph.position * size);
            typeset.glyphs.extend(self.faces[0].glyph(glyph.id, line.coords, source, byte, position));
        }
        self.lines.push(Line { glyphs: first_glyph..typeset.glyphs.len(), length, is_right_to_left: false });
        true
    }

    /// Shapes the paragraph at `bytes` into `self.paragraph`.
    fn break_lines(&mut self, source: &Source, bytes: Range<usize>, wrap: Option<f32>) {
        let mut builder = self.context.style_run_builder(&mut self.fonts, 1.0, false);
        // parley counts styles in 16 bits. The last that it can take runs on to the paragraph's end.
        let styles = &source.styles[source.run_at(bytes.start)..=source.run_at(bytes.end)];
        let mut styles = styles.iter().take(u16::MAX.into()).peekable();
        let mut start = bytes.start;
        while let Some(style) = styles.next() {
            let end = if styles.peek().is_some() { style.end } else { bytes.end };
            let style = TextStyle {
                font_family: FontFamily::List(Cow::Borrowed(&self.families)),
                font_size: style.size * EM,
                font_weight: FontWeight::new(style.weight),
                overflow_wrap: OverflowWrap::Anywhere,
                ..TextStyle::default()
            };
            if start < end {
                let index = builder.push_style(style, None);
                builder.push_style_run(index, start - bytes.start..end - bytes.start);
            }
            start = end;
        }
        builder.build_into(&mut self.paragraph, &source.string[bytes]);
        // The allowance keeps rounding from breaking a line that fits exactly.
        self.paragraph.break_all_lines(wrap.map(|wrap| (wrap.max(0.0) + 1e-3) * EM));
    }

    /// Adds the lines of `self.paragraph`, which starts at the byte `start`, below those so far.
    fn add_lines(&mut self, source: &Source, start: usize, line_height: f32, typeset: &mut Typeset) {
        let is_right_to_left = self.paragraph.is_rtl();
        for line in self.paragraph.lines() {
            let largest = line.runs().map(|run| run.font_size() / EM).reduce(f32::max);
            let largest = largest.unwrap_or(source.styles[source.run_at(start)].size);
            let baseline = next_baseline(typeset, self.baseline, line_height, largest);

            // The spaces at which a line wraps take no room.
            let wraps = matches!(line.break_reason(), BreakReason::Regular | BreakReason::Emergency);
            let hanging = if wraps { line.metrics().hanging_advance } else { 0.0 };
            let mut pen = if is_right_to_left { -hanging } else { 0.0 };
            let first_glyph = typeset.glyphs.len();
            for run in line.runs() {
                let face = self.faces.iter_mut().find(|known| known.blob == run.font().data.id());
                let face = face.expect("parley has only the fonts that it was given");
                let coords = run.normalized_coords().iter().map(|coord| NormalizedCoord::from_bits(coord.to_bits()));
                let coords: Vec<_> = coords.collect();
                for cluster in run.visual_clusters() {
                    let byte = start + cluster.text_range().start;
                    for glyph in cluster.glyphs() {
                        let position = vec2((pen + glyph.x) / EM, baseline + glyph.y / EM);
                        pen += glyph.advance;
                        if glyph.id == 0 {
                            self.missing.extend(source.string[byte..].chars().next());
                        }
                        typeset.glyphs.extend(face.glyph(glyph.id, &coords, source, byte, position));
                    }
                }
            }
            let length = (line.metrics().advance - hanging) / EM;
            self.lines.push(Line { glyphs: first_glyph..typeset.glyphs.len(), length, is_right_to_left });
        }
    }
}
