#version 100
// One premultiplied colour.

varying mediump vec4 color;

void main() {
    gl_FragColor = color;
}
