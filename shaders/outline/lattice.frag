// Second pass, for wide rings: searches along the row from each lattice point. `uv` is the point.

void main() {
    Seed seed = search_row(vec2(floor(uv.x) * Spacing, floor(uv.y)) + 0.5);
    float steps = floor(min(seed.extra / MostExtra, 1.0) * (Digits * Digits - 1.0) + 0.5);
    float high = floor((steps + 0.5) / Digits);
    vec2 pair = vec2(high, steps - high * Digits) * Offsets + seed.offset + Reach + 1.0;
    gl_FragColor = seed.offset.x < FAR ? from_words(pair) : vec4(0.0);
}
