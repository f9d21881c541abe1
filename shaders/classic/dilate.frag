#version 100
// Turns a picture into its outline: the largest alpha of 8 offsets, less the pixel's own.
precision highp float;

varying vec2 uv;
uniform sampler2D Texture;
uniform vec2 TexelSize;
uniform float Width;  // In pixels.
uniform vec4 Color;

void main() {
    float largest = 0.0;
    for (int i = 0; i < 8; i++) {
        float angle = radians(45.0 * float(i));
        vec2 offset = vec2(cos(angle), sin(angle)) * Width * TexelSize;
        largest = max(largest, texture2D(Texture, uv + offset).a);
    }
    float ring = max(largest - texture2D(Texture, uv).a, 0.0);
    gl_FragColor = vec4(Color.rgb, Color.a * ring);
}
