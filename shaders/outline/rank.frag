// Writes a node's rank where it is at least half opaque.

uniform highp sampler2D Texture;

varying vec2 uv;
varying vec4 color;  // rg: the rank. a: the node's opacity.

void main() {
    gl_FragColor = vec4(color.rg, 0.0, 1.0) * step(0.5, texture2D(Texture, uv).a * color.a);
}
