// Adds one light to the light buffer. It may have a CONE and an IMAGE, and fall on NORMALS. It reads TAPS cells of its
// shadow map. src/frame/passes/lighting/lights.rs does the same for single points.

uniform highp sampler2D Texture;
uniform highp sampler2D Shadows;
uniform vec2 ShadowsTexel;
uniform highp sampler2D Normals;  // As normals.frag writes them.
uniform vec2 NormalsTexel;

varying vec2 uv;
varying vec2 pixel;
varying vec4 color;        // rg: whether the light's own pixel is in an odd column, and in an odd row.
varying vec4 parameters0;  // From the light to here: xy in pixels, zw in its own space, where its radius is 1.
varying vec4 parameters1;  // rgb: its colour, in the buffer's units. a: its phase in the dither.
varying vec4 parameters2;  // Its shadow map. xy: the top left. z: the height. w: from a texel to 1 over a distance.
varying vec4 parameters3;  // x, w: its size and height in pixels. y: the cosine at the cone's edge. z: the slope there.

// 1 if the point of the light that has this column sees a pixel that is `away` from it.
float is_seen(vec2 away, float column) {
    float steps = abs(away.x) + abs(away.y) + 0.0001;
    float turn = away.y < 0.0 ? 0.75 + 0.25 * away.x / steps : 0.25 - 0.25 * away.x / steps;
    vec2 texel = vec2(column + 0.5, clamp(turn * parameters2.z, 0.5, parameters2.z - 0.5));
    vec3 bytes = texture2D(Shadows, (parameters2.xy + texel) * ShadowsTexel).rgb;
    // The largest value, of about 8,400,000, is dark however near the pixel is.
    return step(dot(bytes, 255.0 * vec3(1.0, 256.0, 65536.0)) * max(parameters2.w * steps, 1.0 / 8000000.0), 1.0);
}

void main() {
    // The four pixels of a square use different points of the light and different dithers. The composite averages them.
    // The squares move with the light, so that a pan does not shimmer.
    vec2 parity = step(0.5, fract((pixel + color.rg) * 0.5));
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
    strength *= smoothstep(0.0, 1.0, (parameters0.z / (away + 0.000001) - parameters3.y) * parameters3.z);
#endif
#if NORMALS
    vec4 surface = texture2D(Normals, pixel * NormalsTexel);
    vec3 to_light = normalize(vec3(-parameters0.xy, parameters3.w + 0.0001));
    strength *= 1.0 - surface.a + max(dot(2.0 * surface.rgb - surface.a, to_light), 0.0);
#endif

#if TAPS == 1
    strength *= is_seen(parameters0.xy, 0.0);
#elif TAPS > 1
    vec2 diagonal = (2.0 * parity - 1.0) * parameters3.x;
    float seen = 0.0;
    for (int tap = 0; tap < TAPS; tap++) {
        float nth = float(tap);
        vec2 point = sqrt((nth + 0.5) / float(2 * TAPS)) * vec2(cos(nth * 0.9708), sin(nth * 0.9708));
        seen += is_seen(parameters0.xy - point.x * diagonal - point.y * vec2(-diagonal.y, diagonal.x), 4.0 * nth + quarter);
    }
    strength *= seen / float(TAPS);
#endif

    // Without the dither, rounding to 8 bits would lose a dim light however many there were.
    float dither = (fract(quarter * 0.25 + parameters1.a) - 0.5) * (0.98 / 255.0);
    gl_FragColor = vec4(light * strength + dither, 0.0);
}
