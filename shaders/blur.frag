// One axis of a Gaussian blur, with the edge repeated. It takes PAIRS of samples beside the middle one, so with none
// it only resamples.

uniform highp sampler2D Texture;
uniform vec2 TexelSize;
uniform vec2 Axis;
uniform vec2 LastCentre;  // The centre of the last texel that belongs to the picture, which may not fill the texture.
uniform float MiddleWeight;
uniform vec4 NearOffsets, NearWeights;  // For the first four pairs. Offsets are in texels.
uniform vec4 FarOffsets, FarWeights;    // For the rest.

varying vec2 uv;

vec4 texels_along(float offset) {
    return texture2D(Texture, clamp(uv + Axis * offset * TexelSize, 0.5 * TexelSize, LastCentre * TexelSize));
}

void main() {
    vec4 sum = MiddleWeight * texels_along(0.0);
    for (int i = 0; i < 4; i++) {
        if (i < PAIRS) sum += NearWeights[i] * (texels_along(NearOffsets[i]) + texels_along(-NearOffsets[i]));
        if (i + 4 < PAIRS) sum += FarWeights[i] * (texels_along(FarOffsets[i]) + texels_along(-FarOffsets[i]));
    }
    gl_FragColor = sum;
}
