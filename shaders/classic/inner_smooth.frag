#version 100
// Like inner.frag, but mixes by the product, so that the line is as smooth as the art's edge.
precision highp float;

varying vec2 uv;
varying vec4 color;
uniform sampler2D Texture;
uniform vec2 TexelSize;
uniform float Width;  // In texels, from 0 to 10.
uniform vec4 LineColor;

// Beyond the image a sampler repeats its edge, and art that touches the edge would get no line there.
float alpha(float x, float y) {
    vec2 at = uv + vec2(x, y) * clamp(Width, 0.0, 10.0) * TexelSize;
    return at == clamp(at, 0.0, 1.0) ? texture2D(Texture, at).a : 0.0;
}

void main() {
    vec4 art = texture2D(Texture, uv);
    float product = alpha(1.0, 0.0) * alpha(-1.0, 0.0) * alpha(0.0, 1.0) * alpha(0.0, -1.0);
    gl_FragColor = vec4(mix(LineColor.rgb, art.rgb, product), art.a) * color;
}
