// What the outline passes share. Positions are in pixels of the sheet that holds the mask, at pixel centres.
// The program defines ROUND, SQUARE, MANY_STYLES, MIXED_WIDTHS, FIELDS, LATTICE, GLOW, COVER and BODIES as 0 or 1.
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
uniform float OnlyWidth;  // If there is one style.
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

// A column texel's words are FAR less the offset, and the extra in 32nds.
void try_column(vec4 texel, float across, inout Seed best, inout float least) {
    vec2 pair = words(texel);
    Seed seed = Seed(vec2(across, FAR - pair.x), pair.y / 32.0);
    // A pixel that touches this one beats a diagonal one, whatever their edges.
    float away = span(seed.offset), score = away - seed.extra - 0.5 * step(away, 1.0);
    if (score < least) {
        least = score;
        best = seed;
    }
}

// The best seed for a pixel of a lattice row: the best of what the columns on each side of it found.
Seed search_row(vec2 at) {
    Seed best = Seed(vec2(FAR), 0.0);
    float least = 2.0 * Reach;
    try_column(texture2D(Columns, at * ColumnsTexel), 0.0, best, least);
#if MIXED_WIDTHS
    try_column(texture2D(Rivals, at * RivalsTexel), 0.0, best, least);
#endif
    float across = 1.0;
    for (int i = 0; i < FOREVER; i++) {
        vec2 left = at - vec2(across, 0.0), right = at + vec2(across, 0.0);
        try_column(texture2D(Columns, left * ColumnsTexel), -across, best, least);
        try_column(texture2D(Columns, right * ColumnsTexel), across, best, least);
#if MIXED_WIDTHS
        try_column(texture2D(Rivals, left * RivalsTexel), -across, best, least);
        try_column(texture2D(Rivals, right * RivalsTexel), across, best, least);
#endif
        across += 1.0;
        if (across > Reach || across - MostExtra - 0.5 * step(across, 1.0) >= least) break;
    }
    return best;
}
