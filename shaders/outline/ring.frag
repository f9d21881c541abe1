// Last pass: shades the ring and the fill, premultiplied. `uv` is the pixel's place on the sheet.

uniform float Softness;
uniform float Hidden;  // 1 to show only what is covered, 0 only what is not.
uniform vec4 OnlyColor, OnlyFill;
uniform float OnlyRank;

varying vec2 pixel;
#if FIELDS && MANY_STYLES
varying vec4 color;  // rg: the style id of the whole group.
#endif

#if LATTICE
// What a lattice point found, seen from `at`. xy: the offset. z: the extra.
vec3 seed_of(vec2 point, vec2 at) {
    vec2 pair = words(texture2D(Lattice, (point + 0.5) * LatticeTexel));
    vec2 digits = floor((pair + 0.5) * (1.0 / Offsets));
    vec2 offset = pair - digits * Offsets + (point * Spacing - at - Reach - 0.5);
    return vec3(pair.x > 0.0 ? offset.x : FAR, offset.y, (digits.x * Digits + digits.y) * (MostExtra / (Digits * Digits - 1.0)));
}

// A seed with its score in w.
vec4 scored(vec3 seed) {
    return vec4(seed, length(seed.xy) - seed.z);
}

vec4 better(vec4 a, vec4 b) {
    return a.w < b.w ? a : b;
}

#if GLOW
// Where two bodies are equally far, distance has a crease. Returns how much nearer to call them to round it off.
float rounding(vec2 at, vec4 own) {
    float beyond = own.w - Gap - Narrowest;
    float width = 0.5 * max(min(beyond, Softness - beyond), 0.0), most = 0.0;
    vec2 toward = normalize(own.xy + 0.001), look = toward;
    // To the left, behind, and to the right.
    for (int i = 0; i < 3; i++) {
        look = vec2(-look.y, look.x);
        vec4 other = scored(seed_of(floor((at + look * (width + Spacing)) / Spacing + 0.5), at));
        float blend = width * max(distance(normalize(other.xy + 0.001), toward) - 0.3, 0.0) + 0.001;
        float nearness = clamp(1.0 - (other.w - own.w) / blend, 0.0, 1.0);
        most = max(most, nearness * nearness * blend / 4.0);
    }
    return most;
}
#endif

// The best of the seeds that the four lattice points round the pixel found, and how far away its edge is.
Seed search(vec2 at, out float away) {
    vec2 place = at / Spacing, point = floor(place), along = place - point - 0.5 / Spacing;
    vec3 a = seed_of(point, at), b = seed_of(point + vec2(1.0, 0.0), at);
    vec3 c = seed_of(point + vec2(0.0, 1.0), at), d = seed_of(point + 1.0, at);
    vec4 best = better(better(scored(a), scored(b)), better(scored(c), scored(d)));
    // Seeds no further apart than their points lie on one edge. Its part between them keeps a straight ring straight.
    vec3 spread = max(max(a, b), max(c, d)) - min(min(a, b), min(c, d));
    float between = scored(mix(mix(a, b, along.x), mix(c, d, along.x), along.y)).w;
    away = best.z + (max(spread.x, spread.y) < Spacing + 0.5 ? min(best.w, between) : best.w);
#if GLOW
    away -= rounding(at, best);
#endif
    return Seed(best.xy, best.z);
}
#else
Seed search(vec2 at, out float away) {
    Seed seed = search_row(at);
    away = span(seed.offset);
    return seed;
}
#endif

float ring(Seed seed, float away, float width) {
#if MIXED_WIDTHS
    float edge = seed.extra + Narrowest - width;
#else
    float edge = seed.extra;
#endif
    // However faint the art's edge, the pixels that touch it get a thin ring's full colour.
    float t = within(away, max(Gap + width + edge, min(1.5, width + 0.5)), Softness);
#if GLOW
    if (t > 0.0 && t < 1.0) {
        float dither = fract(52.98 * fract(dot(pixel, vec2(0.06711, 0.005837)))) - 0.5;
        t = clamp(t * t * (3.0 - 2.0 * t) + dither / 255.0, 0.0, 1.0);
    }
#endif
    return Gap > 0.0 ? t * (1.0 - within(away, Gap + edge, 0.0)) : t;
}

// How much ring a body pixel takes, so that no background shows through the art's soft edge.
float seam(vec2 at, float alpha) {
    float share = Gap > 0.0 ? 0.0 : min(1.0, (1.0 - alpha) * max(2.0, 1.0 / (1.0 - Threshold)));
    // Only within two pixels of the edge. The hops spiral out: (1, 0), (0, 1), (1, 1), (-1, 1), (0, 2), (-2, 0).
    vec2 hop = vec2(1.0, 0.0);
    float turn = 0.0;
    for (int i = 0; i < FOREVER; i++) {
        if (share == 0.0 || mask(at + hop).r * mask(at - hop).r == 0.0) break;
        hop = turn * hop + (1.0 - 2.0 * turn) * vec2(-hop.y, hop.x);
        turn = 1.0 - turn;
        if (dot(hop, hop) > 4.5) share = 0.0;
    }
    return share;
}

void main() {
    vec2 at = floor(uv) + 0.5;
    vec4 here = mask(at);
    float is_body = here.r > 0.0 ? 1.0 : 0.0;
#if !FIELDS
    float away;
    Seed seed = search(at, away);
#endif

#if MANY_STYLES
#if FIELDS
    vec4 owner = color;
#else
    vec4 owner = mask(at + seed.offset * (1.0 - is_body));
#endif
    vec4 line = style(owner, 0.0);
#else
    vec4 line = OnlyColor;
#endif
#if MANY_DETAILS
    vec4 fill = style(owner, 1.0);
    float width = width_and_rank(owner).x, rank = width_and_rank(owner).y;
#else
    vec4 fill = OnlyFill;
    float width = OnlyWidth, rank = OnlyRank;
#endif

#if FIELDS
    float outside = here.g * (1.0 - here.a);
#else
    float outside = ring(seed, away, width);
#endif
    float coverage = mix(outside, seam(at, mix(1.0, here.b, is_body)), is_body);
    vec4 ink = line * coverage * min(1.0, 2.0 * (width + Softness));
    gl_FragColor = ink + fill * is_body * (1.0 - ink.a);

#if COVER
    gl_FragColor *= words(texture2D(Cover, pixel * CoverTexel)).x > rank ? Hidden : 1.0 - Hidden;
#endif
#if BODIES
    gl_FragColor *= words(texture2D(Bodies, pixel * BodiesTexel)).x > rank ? 0.0 : 1.0;
#endif
}
