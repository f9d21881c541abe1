// What the outline passes share. Positions are in pixels of the sheet that holds the mask, at pixel centres.
// The program defines each switch, such as ROUND, as 0 or 1. `Needs` in src/frame/plan.rs describes them.
precision highp float;

// rg: a body's style id, whose r is never 0. b: the art's alpha.
// With FIELDS, g is instead how far the pixel is within a ring, and a how far within a gap.
uniform highp sampler2D Mask;
// For each pixel of every lattice row, the best body pixel above or below it. Zero for none.
uniform highp sampler2D Columns;
// The same, ranked by ByPower.
uniform highp sampler2D Rivals;
// For each lattice point, the best body pixel. Zero for none.
uniform highp sampler2D Lattice;
// Three rows for each 256 styles: colour, fill, and width with rank.
uniform highp sampler2D Styles;
// rg: the rank of the last cover, and of the last outlined body, at each pixel of the camera's surface.
uniform highp sampler2D Cover;
uniform highp sampler2D Bodies;
uniform vec2 MaskTexel, ColumnsTexel, RivalsTexel, LatticeTexel, StylesTexel, CoverTexel, BodiesTexel;

uniform float Threshold, Gap;
uniform float OnlyWidth;  // Unless there are MANY_DETAILS.
uniform float Reach;      // The furthest that a search goes along an axis.
uniform float Spacing;    // Between lattice points.
uniform float Narrowest;  // Of all the widths.
uniform float MostExtra;  // The largest `extra` of any seed.
uniform float Offsets;    // How many offsets a word of a lattice texel can hold,
uniform float Digits;     // and how many values of a digit beside each.

varying vec2 uv;

// GLSL 100 wants a constant bound on each loop. They all break long before it.
const int FOREVER = 4096;
const float FAR = 30000.0;

// A body pixel, as seen from somewhere.
struct Seed {
    vec2 offset;
    // How far its ring reaches beyond the narrowest width: its own surplus, and where in the pixel the art's edge lies.
    float extra;
};

float span(vec2 offset) {
#if ROUND
    return length(offset);
#elif SQUARE
    return max(abs(offset.x), abs(offset.y));
#else
    return abs(offset.x) + abs(offset.y);
#endif
}

// 1 well within `radius`, 0 beyond it and any softness.
float within(float away, float radius, float softness) {
    return clamp((radius + 0.25 + softness - away) / (0.75 + softness), 0.0, 1.0);
}

vec2 words(vec4 texel) {
    return floor(texel.rb * 65280.0 + texel.ga * 255.0 + 0.5);
}

vec4 from_words(vec2 pair) {
    vec2 high = floor((pair + 0.5) / 256.0);
    return vec4(high, pair - high * 256.0).xzyw / 255.0;
}

vec4 mask(vec2 at) {
    return texture2D(Mask, at * MaskTexel);
}

vec4 style(vec4 body, float row) {
    return texture2D(Styles, vec2(body.g * 255.0 + 0.5, body.r * 765.0 - 2.5 + row) * StylesTexel);
}

vec2 width_and_rank(vec4 body) {
    return words(style(body, 2.0)) * vec2(1.0 / 32.0, 1.0);
}

// Keeps in `best` the offset, extra and score of a column's seed, if that is better. The texel's words are FAR less the
// offset, and the extra in 32nds. A pixel that touches this one gets `bonus`, to beat a diagonal one whatever its edge.
void try_column(vec4 texel, float across, float bonus, inout vec4 best) {
    vec3 seed = vec3(across, FAR - texel.r * 65280.0 - texel.g * 255.0, texel.b * 2040.0 + texel.a * (255.0 / 32.0));
    float away = span(seed.xy), score = away - seed.z - bonus * step(away, 1.1);
    if (score < best.w) best = vec4(seed, score);
}

void try_columns(vec2 here, float across, float bonus, inout vec4 best) {
    vec2 there = vec2(here.x + across * ColumnsTexel.x, here.y);
    try_column(texture2D(Columns, there), across, bonus, best);
#if MIXED_WIDTHS
    try_column(texture2D(Rivals, there * RivalsTexel / ColumnsTexel), across, bonus, best);
#endif
}

// The best seed for a pixel of a lattice row: the best of what the columns on each side of it found.
Seed search_row(vec2 at) {
    vec2 here = at * ColumnsTexel;
    vec4 best = vec4(FAR, FAR, 0.0, 2.0 * Reach);
    try_columns(here, 0.0, 0.5, best);
    try_columns(here, -1.0, 0.5, best);
    try_columns(here, 1.0, 0.5, best);
    float across = 2.0;
    for (int i = 0; i < FOREVER; i++) {
        try_columns(here, -across, 0.0, best);
        try_columns(here, across, 0.0, best);
        across += 1.0;
        if (across > min(Reach, best.w + MostExtra)) break;
    }
    return Seed(vec2(best.x, floor(best.y + 0.5)), best.z);
}
