// Adds one light to the light buffer. It may have a CONE and an IMAGE, and fall on NORMALS. It reads TAPS cells of its
// shadow map. src/frame/passes/lighting/lights.rs does the same for single points.

uniform highp sampler2D Texture;
uniform highp sampler2D Shadows;
uniform vec2 ShadowsTexel;
uniform highp sampler2D Normals;  // As normals.frag writes them.
uniform vec2 NormalsTexel;

varying vec2 uv;
varying vec2 pixel;
varying vec4 color;        // r: its phase in the dither.
varying vec4 parameters0;  // From the light to here: xy in its map's units, zw in its own space, where its radius is 1.
varying vec4 parameters1;  // rgb: its colour, in the buffer's units. a: its height, in its map's units.
varying vec4 parameters2;  // Its shadow map. xy: the top left. z: the width. w: the light's size, in its units.
varying vec4 parameters3;  // xy: half of `pixel`, shifted to move with the light. zw: the cone's cosine and slope.

// From two channels to the number that they hold.
const vec2 DISTANCE = vec2(255.0, 65280.0);

// 1 if a point of the light sees a pixel that is `away` from it. `bytes` picks and weighs the point's channels.
float is_seen(vec2 away, float row, vec4 bytes) {
    float steps = abs(away.x) + abs(away.y) + 0.001;
    // A whole turn ends just short of the next map.
    float left = (parameters2.x + 0.01) * ShadowsTexel.x, quarter_turn = (0.25 * parameters2.z - 0.005) * ShadowsTexel.x;
    float across = quarter_turn * away.x / steps;
    float column = away.y < 0.0 ? left + 3.0 * quarter_turn + across : left + quarter_turn - across;
    return step(steps, dot(texture2D(Shadows, vec2(column, (parameters2.y + row + 0.5) * ShadowsTexel.y)), bytes));
}

void main() {
    // The four pixels of a square use different points of the light and different dithers. The composite averages them.
    vec2 parity = step(0.5, fract(parameters3.xy));
    float quarter = parity.x + 2.0 * parity.y;

    float away = length(parameters0.zw);
#if IMAGE
    vec3 light = parameters1.rgb * texture2D(Texture, uv).rgb;
    float strength = 1.0;
#else
    vec3 light = parameters1.rgb;
    float strength = max(1.0 - away, 0.0);
    strength *= strength;
#endif
#if CONE
    strength *= smoothstep(0.0, 1.0, (parameters0.z / (away + 0.000001) - parameters3.z) * parameters3.w);
#endif
#if NORMALS
    vec4 surface = texture2D(Normals, pixel * NormalsTexel);
    vec3 to_light = normalize(vec3(-parameters0.xy, parameters1.a));
    strength *= 1.0 - surface.a + max(dot(2.0 * surface.rgb - surface.a, to_light), 0.0);
#endif

#if TAPS == 1
    strength *= is_seen(parameters0.xy, 0.0, vec4(DISTANCE, 0.0, 0.0));
#elif TAPS > 1
    vec2 diagonal = (2.0 * parity - 1.0) * parameters2.w;
    vec4 bytes = vec4(DISTANCE * (1.0 - parity.x), DISTANCE * parity.x);
    float seen = 0.0;
    for (int tap = 0; tap < TAPS; tap++) {
        float nth = float(tap);
        vec2 point = sqrt((nth + 0.5) / float(2 * TAPS)) * vec2(cos(nth * 0.9708), sin(nth * 0.9708));
        vec2 from_point = parameters0.xy - point.x * diagonal - point.y * vec2(-diagonal.y, diagonal.x);
        seen += is_seen(from_point, 2.0 * nth + parity.y, bytes);
    }
    strength *= seen / float(TAPS);
#endif

    // Without the dither, rounding to 8 bits would lose a dim light however many there were. The shader does the
    // rounding, as NVIDIA's own is a little low.
    float dither = fract(quarter * 0.25 + color.r);
    gl_FragColor = vec4(floor(light * (strength * 255.0) + dither) / 255.0, 0.0);
}
