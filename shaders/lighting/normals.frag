// A sprite's normal map, turned to the screen's axes and packed into 0 to 1. It is premultiplied by the art's alpha.

uniform highp sampler2D Texture;
uniform highp sampler2D Normals;
uniform vec2 NormalsTexel;

varying vec2 uv;
varying vec4 parameters0;  // Where the art's right and its down point on the screen.
varying vec4 parameters1;  // xy: the place in `Normals`, in texels. z: the sprite's opacity.

void main() {
    vec4 texel = texture2D(Normals, parameters1.xy * NormalsTexel);
    vec3 own = 2.0 * texel.rgb / max(texel.a, 0.0001) - 1.0;
    // Green points up.
    vec3 normal = normalize(vec3(own.x * parameters0.xy - own.y * parameters0.zw, own.z + 0.0001));
    // A pixel is lit by its corners. One that is partly in the art takes its normal, or the art would have a lit rim.
    float weight = min(4.0 * min(texture2D(Texture, uv).a, texel.a), 1.0);
    gl_FragColor = vec4(0.5 * normal + 0.5, 1.0) * weight * parameters1.z;
}
