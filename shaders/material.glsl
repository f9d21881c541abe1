// Goes above a user's shader, which then reads and writes straight alpha while every texture holds premultiplied.
highp vec4 limn_sample(sampler2D source, highp vec2 at) {
    highp vec4 texel = texture2D(source, at);
    // Added light can outshine its alpha.
    highp float alpha = max(max(texel.r, texel.g), max(texel.b, texel.a));
    return vec4(texel.rgb / max(alpha, 0.0001), alpha);
}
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
    gl_FragColor = vec4(straight.rgb * straight.a, straight.a);
}
#define texture2D limn_sample
#define texture2DProj limn_project
#define main limn_main
