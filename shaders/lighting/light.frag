// Adds one light to the light buffer. It may be ROUND, have a CONE or an IMAGE, and fall on NORMALS. It reads TAPS cells
// of its shadow map. src/frame/passes/lighting/lights.rs does the same for single points.

uniform highp sampler2D Texture;
uniform highp sampler2D Shadows;
uniform highp sampler2D Normals;  // As normals.frag writes them.
uniform vec2 NormalsTexel;

varying vec2 uv;
varying vec2 pixel;

// From two channels to the number that they hold.
const vec2 DISTANCE = vec2(255.0, 65280.0);
// The height of a texel of `Shadows`.
const float ROW = 1.0 / PAGE_HEIGHT;

// 1 if a point of the light sees a pixel that is `offset` from it. `bytes` picks and weighs the point's channels.
float is_seen(vec2 offset, float row, vec4 bytes) {
    float steps = abs(offset.x) + abs(offset.y) + 0.001;
    float from_the_left = map.y * (1.0 + offset.x / steps);
    // The fraction in `map.x` only moves the sample within its row.
    vec2 texel = vec2(fract(map.x) + (offset.y < 0.0 ? from_the_left : -from_the_left), (map.x + row) * ROW);
    return step(steps, dot(texture2D(Shadows, texel), bytes));
}

void main() {
    // The four texels of any square use different points of the light and different dithers. The composite averages them.
    vec2 in_square = fract(pattern);
    // A column adds a quarter and a row a half. The light's phase, which shifts x by 0 to 0.4, adds from 0 to 1.
    float dither = fract(2.5 * in_square.x + in_square.y);

#if ROUND
    float radii = length(away.xy) * (MAP_RADII / 65535.0);
#else
    float radii = length(away.zw);
#endif
#if IMAGE
    vec3 light = shine.rgb * texture2D(Texture, uv).rgb;
    float strength = 1.0;
#else
    vec3 light = shine.rgb;
    float strength = max(1.0 - radii, 0.0);
    strength *= strength;
#endif
#if CONE
    strength *= smoothstep(0.0, 1.0, (away.z / (radii + 0.000001) - cone.x) * cone.y);
#endif
#if NORMALS
    vec4 surface = texture2D(Normals, pixel * NormalsTexel);
    vec3 to_light = normalize(vec3(-away.xy, shine.a));
    strength *= 1.0 - surface.a + max(dot(2.0 * surface.rgb - surface.a, to_light), 0.0);
#endif

#if TAPS == 1
    strength *= is_seen(away.xy, 0.0, vec4(DISTANCE, 0.0, 0.0));
#elif TAPS > 1
    vec2 parity = step(0.5, in_square);
    vec2 diagonal = (2.0 * parity - 1.0) * map.z;
    vec4 bytes = vec4(DISTANCE * (1.0 - parity.x), DISTANCE * parity.x);
    float seen = 0.0;
    for (int tap = 0; tap < TAPS; tap++) {
        float nth = float(tap);
        vec2 point = sqrt((nth + 0.5) / float(2 * TAPS)) * vec2(cos(nth * 0.9708), sin(nth * 0.9708));
        vec2 from_point = away.xy - point.x * diagonal - point.y * vec2(-diagonal.y, diagonal.x);
        seen += is_seen(from_point, 2.0 * nth + parity.y, bytes);
    }
    strength *= seen / float(TAPS);
#endif

    // Without the dither, rounding to 8 bits would lose a dim light however many there were. The shader does the
    // rounding, as NVIDIA's own is a little low.
    gl_FragColor = vec4(floor(light * (strength * 255.0) + dither) * (1.0 / 255.0), 0.0);
}
