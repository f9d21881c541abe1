// A sprite's stroke, from a baked field of the distance to its edge. WITH_ART draws the sprite too.
// The art may be TINTED, and the stroke may have an OUTER line.

uniform highp sampler2D Texture;
uniform highp sampler2D Field;
uniform vec2 FieldTexel;

varying vec2 uv;
varying vec4 color;        // The premultiplied tint.
varying vec4 parameters0;  // xy: the position in the field, in texels. z: the ramps' slope. w: the node's opacity.
varying vec4 parameters1;  // xy: the field's decoding. zw: where the inner and the outer ramp end.
varying vec4 parameters2;  // The least and the greatest texel position of the art.
varying vec4 parameters3;  // The stroke's straight colour.

uniform vec2 TexelSize;

// How much of a pixel one of the two lines covers.
float line(float away, float end) {
    float slope = parameters0.z, covered = coverage(away, vec2(end, slope));
    return (slope < 1.0 ? eased(covered) : covered) * parameters3.a;
}

void main() {
    vec4 art = texture2D(Texture, uv), ink = vec4(parameters3.rgb, 1.0);
    float away = field_distance(texture2D(Field, (parameters0.xy + 1.0 / 256.0) * FieldTexel), parameters1.xy);
    float inner = line(-away, parameters1.z);
#if OUTER
    vec4 art_box = parameters2 * TexelSize.xyxy;
    vec2 within = step(art_box.xy, uv) * step(uv, art_box.zw);
    art *= within.x * within.y;
    // The outer line lies under the art's soft edge, and leaves deeper translucent parts alone.
    float outer = line(away, parameters1.w) * parameters0.w * clamp(away + 2.5, 0.0, 1.0);
#else
    float outer = 0.0;
#endif
#if TINTED
    vec4 tinted = art * color;
#else
    vec4 tinted = art;
#endif
#if WITH_ART
    gl_FragColor = mix(tinted, ink * tinted.a, inner) + ink * (outer * (1.0 - art.a));
#else
    gl_FragColor = ink * (tinted.a * inner + outer);
#endif
}
