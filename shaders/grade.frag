// A colour grade and a vignette, on sRGB values. The texture is the camera's whole picture, premultiplied.

uniform highp sampler2D Texture;
uniform vec4 Levels;         // Saturation, contrast, brightness, and the vignette's strength.
uniform vec4 Tint;           // Straight. Its alpha is how far it applies.
uniform vec4 VignetteColor;  // Likewise.

varying vec2 uv;

void main() {
    vec4 picture = texture2D(Texture, uv);
    vec3 rgb = picture.a > 0.0 ? picture.rgb / picture.a : picture.rgb;
    rgb = mix(vec3(dot(rgb, vec3(0.2126, 0.7152, 0.0722))), rgb, Levels.x);
    rgb = ((rgb - 0.5) * Levels.y + 0.5) * Levels.z * mix(vec3(1.0), Tint.rgb, Tint.a);
    // This is 0 at the centre and 1 at the corners.
    float outwards = length(uv - 0.5) * sqrt(2.0);
    float shade = clamp(Levels.w * VignetteColor.a * smoothstep(0.3, 1.0, outwards), 0.0, 1.0);
    gl_FragColor = vec4(mix(clamp(rgb, 0.0, 1.0), VignetteColor.rgb, shade) * picture.a, picture.a);
}
