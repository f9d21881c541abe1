#version 100
// Darkens the camera's picture, except where lights shine.
precision mediump float;

varying vec2 uv;
uniform sampler2D Texture;
uniform sampler2D Lights;
// From 0 at sunset to 1 at night.
uniform float Dusk;

const vec3 SUNSET = vec3(0.92, 0.76, 0.72);
const vec3 NIGHT = vec3(0.16, 0.19, 0.42);
const vec3 BRIGHTEST = vec3(1.25, 1.0, 1.05);

void main() {
    vec3 ambient = mix(SUNSET, NIGHT, Dusk);
    vec3 light = ambient + texture2D(Lights, uv).rgb * (BRIGHTEST - ambient);
    gl_FragColor = vec4(texture2D(Texture, uv).rgb * light, 1.0);
}
