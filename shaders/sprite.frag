#version 100
// Tinted art. Both the texture and `color` are premultiplied.
precision highp float;

uniform highp sampler2D Texture;
varying vec2 uv;
varying vec4 color;

void main() {
    gl_FragColor = texture2D(Texture, uv) * color;
}
