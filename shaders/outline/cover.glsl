// For Visible and Hidden outlines, which define COVERED as 1: how much of a pixel of a ring or a fill shows.

uniform highp sampler2D Cover;       // The last opaque node at each pixel that is not outlined, as rank.frag writes it.
uniform highp sampler2D FaintCover;  // The last one that is translucent.
uniform vec2 CoverTexel, FaintCoverTexel;
uniform float Hidden;                // 1 to show only what is covered, 0 only what is not.

varying vec2 pixel;

float opacity_over(float rank, vec4 cover) {
    return step(rank + 0.5, dot(cover.rg, vec2(65280.0, 255.0))) * cover.b;
}

float shown(float rank) {
#if COVERED
    float opaque = opacity_over(rank, texture2D(Cover, pixel * CoverTexel));
    float covered = max(opaque, opacity_over(rank, texture2D(FaintCover, pixel * FaintCoverTexel)));
    return mix(1.0 - covered, covered, Hidden);
#else
    return 1.0;
#endif
}
