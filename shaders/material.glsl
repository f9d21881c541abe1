// Goes above a user's shader, which then reads and writes straight alpha, while most textures hold premultiplied.
uniform highp vec4 limn_Clamp;  // The least and the greatest `uv` at which `Texture` is read.
// 1 for each sampler whose texture holds straight alpha, from `Texture` on.
uniform highp vec4 limn_Straight0, limn_Straight1;

// Where `Add` art was drawn, a premultiplied texel's colour can exceed its alpha, so it is read with its largest channel
// as alpha. `limn_alphas` sums the true and the raised alphas of all reads, so that the output can be scaled back.
// `limn_largest` is the largest raised alpha.
highp vec2 limn_alphas = vec2(0.0);
highp float limn_largest = 0.0;

highp vec4 limn_sample(highp float is_straight, sampler2D source, highp vec2 at) {
    highp vec4 texel = texture2D(source, at);
    highp float alpha = max(max(texel.r, texel.g), max(texel.b, texel.a));
    limn_alphas += vec2(texel.a, alpha) * (1.0 - is_straight);
    limn_largest = max(limn_largest, alpha * (1.0 - is_straight));
    return is_straight > 0.5 ? texel : vec4(texel.rgb / max(alpha, 0.0001), alpha);
}
highp vec4 limn_sample(highp float is_straight, sampler2D source, highp vec2 at, highp float bias) {
    return limn_sample(is_straight, source, at);
}
#if limn_BLENDS_BY_ALPHA
uniform highp vec4 limn_TextureSize;  // xy: in texels.

// A sampler would blend in the colours of clear texels, and make fringes. Here they count only among themselves.
highp vec4 limn_sample(sampler2D source, highp vec2 at) {
    highp vec2 size = limn_TextureSize.xy;
    // As in a sampler, a position has 8 bits of fraction. A texel's centre thus reads that texel alone.
    highp vec2 position = floor((clamp(at, limn_Clamp.xy, limn_Clamp.zw) * size - 0.5) * 256.0 + 0.5) / 256.0;
    highp vec4 centres = (floor(position).xyxy + vec4(0.5, 0.5, 1.5, 1.5)) / size.xyxy;
    highp mat4 texels = mat4(texture2D(source, centres.xy), texture2D(source, centres.zy),
                             texture2D(source, centres.xw), texture2D(source, centres.zw));
    highp vec4 sides = vec4(1.0 - fract(position), fract(position));
    highp vec4 weights = sides.xzxz * sides.yyww;
    highp vec4 alphas = vec4(texels[0].a, texels[1].a, texels[2].a, texels[3].a);
    highp vec4 shares = weights * (alphas + 0.00001);
    return vec4((texels * shares).rgb / dot(shares, vec4(1.0)), dot(weights, alphas));
}
#else
highp vec4 limn_sample(sampler2D source, highp vec2 at) {
    return limn_sample(limn_Straight0.x, source, clamp(at, limn_Clamp.xy, limn_Clamp.zw));
}
#endif
highp vec4 limn_sample(sampler2D source, highp vec2 at, highp float bias) {
    return limn_sample(source, at);
}
highp vec4 limn_project(sampler2D source, highp vec3 at) {
    return limn_sample(source, at.xy / at.z);
}
highp vec4 limn_project(sampler2D source, highp vec4 at) {
    return limn_sample(source, at.xy / at.w);
}
void limn_main();
void main() {
    limn_main();
    highp vec4 straight = clamp(gl_FragColor, 0.0, 1.0);
    // What was light stays light, unless the shader has given it an alpha of its own.
    bool is_light = limn_alphas.x < limn_alphas.y && straight.a < limn_largest + 0.002;
    gl_FragColor = vec4(straight.rgb * straight.a, straight.a * (is_light ? limn_alphas.x / limn_alphas.y : 1.0));
}
#define texture2D limn_sample
#define texture2DProj limn_project
#define main limn_main
