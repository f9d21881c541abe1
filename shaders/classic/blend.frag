#version 100
// Lays another camera's picture over this camera's, which is opaque.
precision highp float;

varying vec2 uv;
uniform sampler2D Texture;
uniform sampler2D Ring;

void main() {
    vec4 picture = texture2D(Texture, uv);
    vec4 ring = texture2D(Ring, uv);
    gl_FragColor = mix(picture, vec4(ring.rgb, 1.0), ring.a);
}
