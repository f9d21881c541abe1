// A sprite with a stroke, from a baked field of the distance to its edge. The program defines SMOOTH as 0 or 1.
precision highp float;

uniform highp sampler2D Texture;
uniform highp sampler2D Field;
uniform vec2 FieldTexel;

varying vec2 uv;
varying vec4 color;    // The premultiplied tint.
varying vec4 art_box;  // The least and the greatest uv of the art.
varying vec4 field;    // xy: position in field texels. z: the node's opacity. w: 1 to sample smoothly.
varying vec3 band;     // Inner width, outer width (-1 for none) and softness, in field texels.
varying vec4 ink;      // The stroke's straight colour.

// Negative inside the body.
float distance_at(vec2 texel) {
    vec2 bytes = floor(texture2D(Field, (texel + 0.5) * FieldTexel).rg * 255.0 + 0.5);
    return bytes.x * 16.0 + bytes.y / 16.0 - 2048.0;
}

#if SMOOTH
// The sampler's own filter would round each byte apart.
float distance_to_edge() {
    vec2 at = mix(floor(field.xy + 1.0 / 256.0), field.xy - 0.5, step(0.5, field.w));
    vec2 texel = floor(at), along = at - texel;
    float top = mix(distance_at(texel), distance_at(texel + vec2(1.0, 0.0)), along.x);
    float bottom = mix(distance_at(texel + vec2(0.0, 1.0)), distance_at(texel + 1.0), along.x);
    return mix(top, bottom, along.y);
}
#else
float distance_to_edge() {
    return distance_at(floor(field.xy + 1.0 / 256.0));
}
#endif

float coverage(float away, float width) {
    float t = clamp((width + 0.28 + band.z - away) / (0.73 + band.z), 0.0, 1.0);
    float faint = clamp(2.0 * (width + band.z), 0.0, 1.0) * step(-0.5, width);
    return ink.a * faint * (band.z > 0.0 ? t * t * (3.0 - 2.0 * t) : t);
}

void main() {
    vec2 within = step(art_box.xy, uv) * step(uv, art_box.zw);
    vec4 art = texture2D(Texture, uv) * within.x * within.y;
    float away = distance_to_edge();

    vec4 tinted = art * color;
    tinted.rgb = mix(tinted.rgb, ink.rgb * tinted.a, coverage(-away, band.x));

    // An outer stroke also fills in what the art's soft edge leaves open.
    float seam = min(1.0, 2.0 - 2.0 * art.a) * clamp(4.0 + 2.0 * away, 0.0, 1.0);
    gl_FragColor = mix(tinted, vec4(ink.rgb, 1.0) * field.z, coverage(away, band.y) * seam);
}
