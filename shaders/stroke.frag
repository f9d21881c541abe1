// A sprite's stroke, from a baked field of the distance to its edge. WITH_ART draws the sprite too.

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

void main() {
    vec4 art_box = parameters2 * TexelSize.xyxy;
    vec2 within = step(art_box.xy, uv) * step(uv, art_box.zw);
    vec4 art = texture2D(Texture, uv) * (within.x * within.y);
    float away = field_distance(texture2D(Field, (parameters0.xy + 1.0 / 256.0) * FieldTexel), parameters1.xy);

    float slope = parameters0.z;
    vec2 lines = vec2(coverage(-away, vec2(parameters1.z, slope)), coverage(away, vec2(parameters1.w, slope)));
    lines = (slope < 1.0 ? vec2(eased(lines.x), eased(lines.y)) : lines) * parameters3.a;
    vec4 ink = vec4(parameters3.rgb, 1.0);
    // The outer line lies under the art's soft edge, and leaves deeper translucent parts alone.
    float outer = lines.y * parameters0.w * clamp(away + 2.5, 0.0, 1.0);
#if WITH_ART
    vec4 tinted = art * color;
    gl_FragColor = mix(tinted, ink * tinted.a, lines.x) + ink * (outer * (1.0 - art.a));
#else
    gl_FragColor = ink * (art.a * color.a * lines.x + outer);
#endif
}
