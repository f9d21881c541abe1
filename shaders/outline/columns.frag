// First pass: looks up and down the mask for the best body pixel. `uv` is a column and a lattice row.

uniform vec2 EdgeRange;  // The least and the most that an edge may lie beyond a body pixel's centre.
uniform float ByPower;   // 1 to rank by whose ring reaches furthest along the row, 0 by whose is deepest here.

// Where alpha falls through the threshold on the way out of a body pixel. It makes a ring as smooth as the art.
float edge(vec2 at, float alpha) {
    vec2 x = vec2(1.0, 0.0), y = vec2(0.0, 1.0);
    vec2 faintest = min(vec2(mask(at - x).b, mask(at - y).b), vec2(mask(at + x).b, mask(at + y).b));
    float slope = length(max(alpha - faintest, 0.001));
    return clamp((alpha - Threshold) / slope, EdgeRange.x, EdgeRange.y);
}

#if MIXED_WIDTHS
float rank(float away, float surplus) {
    float radius = Gap + Narrowest + surplus + 0.5;
#if ROUND
    float power = away * away - radius * radius;
#elif SQUARE
    float power = away > radius ? away : -radius;
#else
    float power = away - radius;
#endif
    return mix(away - radius, power, ByPower);
}

// xy: offset and alpha of the best pixel. z: its surplus width. w: its rank.
void try_pixel(vec2 at, float down, inout vec4 best) {
    vec4 texel = mask(at + vec2(0.0, down));
    float surplus = width_and_rank(texel).x - Narrowest;
    float score = rank(abs(down), surplus);
    if (texel.r > 0.0 && score < best.w) best = vec4(down, texel.b, surplus, score);
}

vec3 search_column(vec2 at) {
    vec4 best = vec4(FAR, 0.0, 0.0, FAR * FAR);
    float away = 0.0;
    for (int i = 0; i < FOREVER; i++) {
        try_pixel(at, away, best);
        try_pixel(at, -away, best);
        away += 1.0;
        if (away > Reach || rank(away, MostExtra - 1.0) >= best.w) break;
    }
    return best.xyz;
}
#else
// Nearly all of the pass's time is this loop, so it only finds how far to look.
vec3 search_column(vec2 at) {
    vec2 here = at * MaskTexel;
    vec4 above, below;
    float rise = 0.0, furthest = (Reach - 0.5) * MaskTexel.y;
    for (int i = 0; i < FOREVER; i++) {
        above = texture2D(Mask, vec2(here.x, here.y - rise));
        below = texture2D(Mask, vec2(here.x, here.y + rise));
        if (above.r + below.r > 0.0 || rise > furthest) break;
        rise += MaskTexel.y;
    }
    float away = above.r + below.r > 0.0 ? floor(rise / MaskTexel.y + 0.5) : FAR;
    bool is_above = above.r > 0.0 && (below.r == 0.0 || above.b > below.b);
    return is_above ? vec3(-away, above.b, 0.0) : vec3(away, below.b, 0.0);
}
#endif

void main() {
    vec2 at = vec2(floor(uv.x), floor(uv.y) * Spacing) + 0.5;
    vec3 found = search_column(at);
    float extra = found.z + edge(at + vec2(0.0, found.x), found.y);
    gl_FragColor = from_words(vec2(FAR - found.x, floor(extra * 32.0 + 0.5)));
}
