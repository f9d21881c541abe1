// Multiplies a camera's picture by its light, which may have a SUN and be in BANDS. Some of the picture may be UNLIT
// or UPRIGHT.

uniform highp sampler2D Texture;  // The light at the pixels' corners. rgb: that of the lights. a: the sun's shadow.
uniform highp sampler2D Picture;
uniform highp sampler2D Unlit;    // What unlit art adds to the picture.
uniform highp sampler2D Upright;  // a: how much of the pixel is upright art. rgb: that, times half its light.
uniform vec2 UnlitTexel;
uniform vec2 UprightTexel;
uniform vec4 Ambient;             // a: the light that 1 stands for in `Texture`.
uniform vec4 Sun;                 // a: the number of bands.

varying vec2 uv;
varying vec4 parameters0;         // The place in the picture: xy as a fraction of it, zw in pixels.

void main() {
    vec2 at = parameters0.zw;
    vec4 corners = texture2D(Texture, uv);
    vec3 light = corners.rgb * Ambient.a;
    float sunlit = 1.0 - corners.a;
#if BANDS
    sunlit = floor(sunlit * Sun.a + 0.5) / Sun.a;
    // Rounding only the brightest channel keeps the hue.
    float level = max(max(light.r, light.g), max(light.b, 0.0001)) * Sun.a;
    light *= floor(level + 0.5) / level;
#endif
    light += Ambient.rgb;
#if SUN
    light += Sun.rgb * sunlit;
#endif
#if UPRIGHT
    vec4 upright = texture2D(Upright, at * UprightTexel);
    light = light * (1.0 - upright.a) + 2.0 * upright.rgb;
#endif

    vec4 picture = texture2D(Picture, parameters0.xy);
#if UNLIT
    vec3 unlit = min(texture2D(Unlit, at * UnlitTexel).rgb, picture.rgb);
    gl_FragColor = vec4((picture.rgb - unlit) * light + unlit, picture.a);
#else
    gl_FragColor = vec4(picture.rgb * light, picture.a);
#endif
}
