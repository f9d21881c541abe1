// Art: as it is, TINTED, or as a SILHOUETTE in one colour. Both the texture and `color` are premultiplied.

uniform highp sampler2D Texture;
varying vec2 uv;
#if TINTED || SILHOUETTE
varying vec4 color;
#endif

void main() {
#if SILHOUETTE
    gl_FragColor = texture2D(Texture, uv).a * color;
#elif TINTED
    gl_FragColor = texture2D(Texture, uv) * color;
#else
    gl_FragColor = texture2D(Texture, uv);
#endif
}
