// Draws outlined art as a mask. The larger value of each channel is kept, and each is times the node's opacity.
//   r: 1 in a body, and less outside it. A hard edge here would sparkle in motion.
//   g: the art's alpha, if it is not laid over the rings again.
//   b: how much fill there is.
//   a: how much a later group's body hides that fill.

uniform highp sampler2D Texture;

varying vec2 uv;
varying vec4 color;        // The opacity in each channel that this art writes, and 0 in the others.
varying vec4 parameters0;  // x: the threshold. yz: the alphas at which a fill starts, and is whole. w: the rank.

void main() {
    float alpha = texture2D(Texture, uv).a;
    float fill = clamp((alpha - parameters0.y) / (parameters0.z - parameters0.y), 0.0, 1.0);
    gl_FragColor = color * vec4(min(alpha / parameters0.x, 1.0), alpha, fill * shown(parameters0.w), fill);
}
