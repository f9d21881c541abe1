// One axis of a Gaussian blur, with the edge repeated. With a standard deviation of 0 it only resamples.

uniform highp sampler2D Texture;
uniform vec2 TexelSize;
uniform vec4 Kernel;      // xy: the axis. z: the standard deviation in texels, up to 4. w: a factor for the result.
uniform vec2 LastCentre;  // The centre of the last texel that belongs to the picture, which may not fill the texture.

varying vec2 uv;

vec4 texels_along(float offset) {
    return texture2D(Texture, clamp(uv + Kernel.xy * offset * TexelSize, 0.5 * TexelSize, LastCentre * TexelSize));
}

void main() {
    vec4 sum = texels_along(0.0);
    float total = 1.0;
    // Each texel's weight is the last one's times `ratio`, which itself shrinks by `decay`.
    float ratio = exp(-0.5 / max(Kernel.z * Kernel.z, 1e-3));
    float decay = ratio * ratio;
    float weight = 1.0;
    for (int near = 1; near < 14; near += 2) {
        if (float(near) > 3.5 * Kernel.z) break;
        float first = weight * ratio;
        weight = first * ratio * decay;
        ratio *= decay * decay;
        // One bilinear sample between two texels weighs both.
        float pair = first + weight;
        float offset = float(near) + weight / pair;
        sum += pair * (texels_along(offset) + texels_along(-offset));
        total += 2.0 * pair;
    }
    gl_FragColor = sum * (Kernel.w / total);
}
