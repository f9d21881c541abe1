// Draws one body dilated. The larger value of each channel is kept, so that rings merge.
// The distance comes from a FIELD, a SEGMENT or a search. `RingProgram` in src/frame/program.rs describes the switches.

uniform highp sampler2D Texture;  // The field, or the columns to search.
uniform vec2 TexelSize;
uniform highp sampler2D Depths;
uniform vec2 DepthsTexel;
uniform float Reach;              // That of the widest ring.
uniform vec2 Gap;                 // The ramp of the gap.

varying vec2 uv;
varying vec4 color;               // The ring's straight colour, and its node's opacity.
varying vec4 parameters0;         // xy: the ring's ramp. z: its strength. w: its rank.
varying vec4 parameters1;         // See each `distance_to_body`.

#if FIELD
// parameters1.xy decodes the field into pixels, and z is how deep into the body the ring goes.
float distance_to_body() {
    return field_distance(texture2D(Texture, uv), parameters1.xy);
}
#elif SEGMENT
// `uv` is in pixels from the segment's centre: along it, and into the body. parameters1 is half its length, how much
// deeper than its width the ring goes into the body, and its direction.
float distance_to_body() {
    float half_length = parameters1.x;
#if ROUND
    return length(vec2(max(abs(uv.x) - half_length, 0.0), uv.y - clamp(uv.y, 0.0, parameters1.y)));
#else
    vec2 direction = parameters1.zw, offset = uv.x * direction + uv.y * vec2(-direction.y, direction.x);
#if !SQUARE
    // A diamond is a square on turned axes.
    direction = vec2(direction.x + direction.y, direction.x - direction.y);
    offset = vec2(offset.x + offset.y, offset.x - offset.y);
#endif
    vec2 beyond = abs(offset) - abs(direction) * half_length;
    float across = abs(uv.y) * dot(direction, direction) / (abs(direction.x) + abs(direction.y));
    return max(across, max(beyond.x, beyond.y));
#endif
}
#else
// To the square of the nearest body pixel in a column.
float distance_to_column(float across) {
    vec2 bytes = texture2D(Texture, uv + vec2(across * TexelSize.x, 0.0)).rg;
    vec2 offset = max(vec2(abs(across), 65535.0 - dot(bytes, vec2(65280.0, 255.0))) - 0.5, 0.0);
#if ROUND
    return length(offset);
#elif SQUARE
    return max(offset.x, offset.y);
#else
    return offset.x + offset.y;
#endif
}

float distance_to_body() {
    float nearest = Reach, across = 0.0;
    // GLSL 100 wants a constant bound. The loop breaks long before it.
    for (int i = 0; i < 4096; i++) {
        nearest = min(nearest, min(distance_to_column(-across), distance_to_column(across)));
        across += 1.0;
        if (across - 0.5 > nearest) break;
    }
    return nearest;
}
#endif

// Which ring gets a pixel where colours meet, in 1,020 steps: the one that shows most, or else the deepest.
float claim(float strength, float away) {
    return strength * (3.0 + clamp((parameters0.x - away) / (Reach + 4.0), 0.0, 1.0));
}

void main() {
    float away = distance_to_body();
#if GAP
    gl_FragColor = vec4(0.0, 0.0, 0.0, coverage(away, Gap) * color.a);
#else
    float covered = coverage(away, parameters0.xy);
#if FIELD
    covered *= clamp(away + parameters1.z, 0.0, 1.0);
#endif
#if GLOW
    covered = eased(covered);
#endif
    float strength = covered * parameters0.z * shown(parameters0.w);
#if DEPTH
    gl_FragColor = claim(strength, away) - vec4(0.0, 1.0, 2.0, 3.0);
#elif COLOR
    if (claim(strength, away) + 0.6 / 255.0 < dot(texture2D(Depths, pixel * DepthsTexel), vec4(1.0))) discard;
    gl_FragColor = vec4(color.rgb, strength);
#else
    gl_FragColor = vec4(0.0, 0.0, 0.0, strength);
#endif
#endif
}
