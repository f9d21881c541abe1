// Looks up and down a mask for the nearest body pixel. `uv` is the pixel's position.
// Writes 65,535 less the distance in rg, which leaves a blank texel far from any body.

uniform highp sampler2D Bodies;
uniform vec2 BodiesTexel;
uniform float Reach;

varying vec2 uv;

void main() {
    float away = 0.0;
    // GLSL 100 wants a constant bound. The loop breaks long before it.
    for (int i = 0; i < 4096; i++) {
        vec2 rise = vec2(0.0, away);
        float body = max(texture2D(Bodies, (uv - rise) * BodiesTexel).r, texture2D(Bodies, (uv + rise) * BodiesTexel).r);
        if (body > 0.998 || away > Reach) break;
        away += 1.0;
    }
    float nearness = 65535.0 - away, high = floor((nearness + 0.5) / 256.0);
    gl_FragColor = vec4(high, nearness - 256.0 * high, 0.0, 0.0) / 255.0;
}
