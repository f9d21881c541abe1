// From the factor that a picture multiplies by to the faintest premultiplied colour that multiplies by as much.

uniform highp sampler2D Texture;
varying vec2 uv;

void main() {
    vec3 factor = texture2D(Texture, uv).rgb;
    float least = min(factor.r, min(factor.g, factor.b));
    gl_FragColor = vec4(factor - least, 1.0 - least);
}
