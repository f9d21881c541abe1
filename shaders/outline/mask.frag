// Draws art into the mask, or into a texture of ranks. Blended as premultiplied colour.
precision highp float;

uniform highp sampler2D Texture;
uniform float Threshold;

varying vec2 uv;
// rg: what a body pixel holds. b: multiplies the art's alpha. a: 1 to replace, 0 to add.
#if PLAIN
const vec4 color = vec4(1.0, 0.0, 1.0, 0.0);
#else
varying vec4 color;
#endif

void main() {
    float alpha = texture2D(Texture, uv).a * color.b;
    float body = step(Threshold, alpha);
    gl_FragColor = vec4(color.rg * body, alpha, color.a * body);
}
