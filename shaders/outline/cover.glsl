// For Visible and Hidden outlines, which define COVERED as 1: whether a pixel of a ring or a fill shows.

uniform highp sampler2D Cover;  // rg: the rank of the last node at each pixel that is not outlined.
uniform vec2 CoverTexel;
uniform float Hidden;           // 1 to show only what is covered, 0 only what is not.

varying vec2 pixel;

float shown(float rank) {
#if COVERED
    return dot(texture2D(Cover, pixel * CoverTexel).rg, vec2(65280.0, 255.0)) > rank + 0.5 ? Hidden : 1.0 - Hidden;
#else
    return 1.0;
#endif
}
