// Enlarged pixel art. A pixel takes the mean of the texels that it covers, so only those on a seam are blended.

uniform highp sampler2D Texture;  // Sampled smoothly.
uniform vec2 TexelSize;
uniform vec2 PixelsPerTexel;
varying vec2 uv;
varying vec4 color;

void main() {
    vec2 texel = uv / TexelSize;
    vec2 seam = floor(texel + 0.5);
    gl_FragColor = texture2D(Texture, (seam + clamp((texel - seam) * PixelsPerTexel, -0.5, 0.5)) * TexelSize) * color;
}
