// Writes a node's rank and opacity over its body, which is where its art is at least half opaque.

uniform highp sampler2D Texture;

varying vec2 uv;
varying vec4 color;  // rg: the rank. b: the node's opacity.

void main() {
    gl_FragColor = vec4(color.rgb, 1.0) * step(0.5, texture2D(Texture, uv).a);
}
