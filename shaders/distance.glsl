// What rings and strokes share. src/frame/distance has the other half of each function.

// The distance that a texel of a baked field stands for. It is negative inside the body.
float field_distance(vec4 texel, vec2 decoding) {
    return dot(texel, vec4(decoding.x)) + decoding.y;
}

// The coverage at a distance, for a ramp that ends at `ramp.x` and has the slope `ramp.y`.
float coverage(float away, vec2 ramp) {
    return clamp((ramp.x - away) * ramp.y, 0.0, 1.0);
}

// Eases the coverage of a soft ramp at both ends.
float eased(float t) {
    return t * t * (3.0 - 2.0 * t);
}
