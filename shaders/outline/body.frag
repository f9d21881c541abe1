// Draws outlined art as a mask. The larger value of each channel is kept, and each is times the node's opacity.
//   r: 1 in a body, and less outside it. A hard edge here would sparkle in motion.
//   g: the art's alpha, if it is not laid over the rings again.
//   b: how much fill there is.
//   a: how much a later group's body hides that fill.

uniform highp sampler2D Texture;
uniform highp sampler2D Mask;  // If MASKED: what the clips above the art leave of each pixel.
uniform vec2 MaskTexel;

varying vec2 uv;
varying vec4 color;        // The opacity in each channel that this art writes, and 0 in the others.
varying vec4 parameters0;  // xy: the alphas at which a fill starts, and is whole. z: the rank.
varying vec4 parameters1;  // xy: a scale and an offset, from alpha to the first channel.

void main() {
    float alpha = texture2D(Texture, uv).a;
#if MASKED
    alpha *= texture2D(Mask, pixel * MaskTexel).a;
#endif
    float fill = clamp((alpha - parameters0.x) / (parameters0.y - parameters0.x), 0.0, 1.0);
    gl_FragColor = color * vec4(clamp(alpha * parameters1.x + parameters1.y, 0.0, 1.0), alpha, fill * shown(parameters0.z), fill);
}
