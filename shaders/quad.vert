// The vertex shader of every program. Each defines INSTANCED, WIDE and LIGHT as 0 or 1.
// src/frame/quad.rs has the layouts.

#if INSTANCED
attribute vec2 corner;       // Which corner of the quad this is: 0 or 1 on each axis.
attribute vec4 top, bottom;  // The quad's corners, clockwise from its top left.
attribute vec4 texels;       // The texture positions of its first and third corners.
#else
attribute vec2 position;     // In the surface's pixels, y down.
attribute vec2 texcoord;     // In texels.
#endif
attribute vec4 tint;         // From 0 to 255.

// Named so that no user's uniform is. Each has a scale in xy and an offset in zw.
uniform vec4 limn_ToClip;
uniform vec4 limn_ToUv;

varying vec2 uv;
varying vec4 color;
varying vec2 pixel;          // In place of gl_FragCoord, which is only mediump.

#if WIDE
// Handed on as they are. The fragment shader says what they mean.
attribute vec4 in0, in1, in2, in3;
varying vec4 parameters0, parameters1, parameters2, parameters3;
#endif

void main() {
#if INSTANCED
    bvec2 is_far = greaterThan(corner, vec2(0.5));
    vec2 position = is_far.y ? (is_far.x ? bottom.xy : bottom.zw) : (is_far.x ? top.zw : top.xy);
    vec2 texcoord = mix(texels.xy, texels.zw, corner);
#endif
    // GL gives an edge through pixels' centres to the row on one side, and surfaces differ in which way is up.
    float lift = abs(fract(position.y) - 0.5) < 0.002 ? 0.005 : 0.0;
    gl_Position = vec4(vec2(position.x, position.y - lift) * limn_ToClip.xy + limn_ToClip.zw, 0.0, 1.0);
    uv = texcoord * limn_ToUv.xy + limn_ToUv.zw;
    color = tint / 255.0;
    pixel = position;
#if WIDE
    parameters0 = in0;
    parameters1 = in1;
    parameters2 = in2;
    parameters3 = in3;
#endif
#if LIGHT
    look_up_light(position, tint.r);
#endif
}
