// Draws a body into the mask already dilated, from its baked field. Each channel is blended by taking the larger.

// rg: the distance to the body's edge, negative inside. b: the art's alpha.
uniform highp sampler2D Texture;
#if MANY_DETAILS
varying vec4 color;  // rg: the ring's width in 32nds.
#endif

void main() {
    vec4 texel = texture2D(Texture, uv);
    float away = words(texel).x / 16.0 - 2048.0;
#if MANY_DETAILS
    float width = words(color).x / 32.0;
#else
    float width = OnlyWidth;
#endif
    float in_gap = Gap > 0.0 ? within(away, Gap, 0.0) : 0.0;
    gl_FragColor = vec4(step(away, 0.0), within(away, Gap + width, 0.0), texel.b, in_gap);
}
