// Lays finished rings on the picture, with any ART over them. `uv` is the pixel's position on the sheet.
// `CompositeOutput` in src/frame/program.rs describes REMOVE_BACKGROUND and ADD_RING.

uniform highp sampler2D Rings;   // a: how much ring there is. rgb: its colour, if there are MANY_COLORS.
uniform highp sampler2D Art;
uniform highp sampler2D Bodies;  // See body.frag.
uniform highp sampler2D Original;  // The picture before any effect.
uniform vec2 RingsTexel, ArtTexel, BodiesTexel, OriginalTexel;
uniform vec2 Corner;             // Of the viewport, in the surface's pixels.
uniform float Softness;
uniform vec4 Fill;

varying vec2 uv;
#if REMOVE_BACKGROUND
varying vec2 pixel;
#endif
varying vec4 color;              // The rings' straight colour, unless there are MANY_COLORS.

#if GLOW
// Where two bodies are equally far, their glows meet in a crease. Two samples on opposite sides of a pixel are then
// brighter together than it is, by an excess that peaks on the crease. Adding its square rounds the crease off.
float without_crease(float glow) {
    float lift = 0.0;
    vec2 arm = vec2(0.8 * Softness * glow * (1.0 - glow), 0.0);
    for (int i = 0; i < 4; i++) {
        vec2 rises = vec2(texture2D(Rings, (uv + arm) * RingsTexel).a, texture2D(Rings, (uv - arm) * RingsTexel).a) - glow;
        float excess = max(0.5 * (rises.x + rises.y), 0.0);
        lift = max(lift, excess * excess / max(2.0 * max(rises.x, rises.y), 0.01));
        arm = 0.7071 * vec2(arm.x - arm.y, arm.x + arm.y);
    }
    return glow + lift;
}
#endif

#if BODIES
// The least of the bodies at an offset, turned all four ways.
float least_body(vec2 offset) {
    vec2 turned = vec2(-offset.y, offset.x);
    float one = min(texture2D(Bodies, (uv + offset) * BodiesTexel).r, texture2D(Bodies, (uv - offset) * BodiesTexel).r);
    return min(one, min(texture2D(Bodies, (uv + turned) * BodiesTexel).r, texture2D(Bodies, (uv - turned) * BodiesTexel).r));
}
#endif

void main() {
    vec4 ring = texture2D(Rings, uv * RingsTexel);
#if ART
    vec4 art = texture2D(Art, uv * ArtTexel);
#else
    vec4 art = vec4(0.0);
#endif
    float strength = ring.a;
#if GLOW
    strength = without_crease(strength);
#endif
#if BODIES
    // Away from its edge, a body hides every ring that is no stronger than itself.
    vec4 body = texture2D(Bodies, uv * BodiesTexel);
    float deep = min(body.r, min(least_body(vec2(2.0, 0.0)), least_body(vec2(1.0))));
    float unhidden = clamp(3.0 - 3.0 * deep / max(strength, 0.001), 0.0, 1.0);
    strength -= body.g;
#endif

    // The picture already has the art over the background. Laying a share of "art over ring" on it leaves the art as
    // it was and puts the ring beneath. In a fade the two go as one, so that a body does not show its own ring.
    float share = clamp((strength - art.a) / (1.0001 - art.a), 0.0, 1.0);
#if BODIES
    share *= unhidden;
    vec4 fill = Fill * (body.b * (1.0 - body.a));
#else
    vec4 fill = vec4(0.0);
#endif
#if MANY_COLORS
    vec3 ring_color = ring.rgb;
#else
    vec3 ring_color = color.rgb;
    share *= color.a;
#endif
    share *= 1.0 - fill.a;
#if REMOVE_BACKGROUND
    // Where the picture is black, the art's share of it goes by its alpha.
    const float NEARLY_BLACK = 2.0 / 255.0;
    vec3 original = texture2D(Original, (pixel - Corner) * OriginalTexel).rgb;
    gl_FragColor = vec4(min((art.rgb + NEARLY_BLACK * art.a) / (original + NEARLY_BLACK), 1.0) * share, share + fill.a);
#elif ADD_RING
    gl_FragColor = vec4(ring_color, 1.0) * ((1.0 - art.a) * share) + fill;
#else
    gl_FragColor = vec4(art.rgb + ring_color * (1.0 - art.a), 1.0) * share + fill;
#endif
}
