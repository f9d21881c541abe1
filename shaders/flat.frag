// One premultiplied colour.

varying vec4 color;

void main() {
    gl_FragColor = color;
}
