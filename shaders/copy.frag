#version 100
// Art as it is.
precision highp float;

uniform highp sampler2D Texture;
varying vec2 uv;

void main() {
    gl_FragColor = texture2D(Texture, uv);
}
