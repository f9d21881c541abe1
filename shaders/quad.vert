#version 100
// The vertex shader of every program but the stroke's.

attribute vec2 position;  // In the surface's pixels, y down.
attribute vec2 texcoord;  // In texels.
attribute vec4 tint;      // From 0 to 255.

uniform vec4 ToClip;      // Scale in xy, offset in zw.
uniform vec4 ToUv;

varying vec2 uv;
varying vec4 color;
varying vec2 pixel;       // In place of gl_FragCoord, which is only mediump.

void main() {
    gl_Position = vec4(position * ToClip.xy + ToClip.zw, 0.0, 1.0);
    uv = texcoord * ToUv.xy + ToUv.zw;
    color = tint / 255.0;
    pixel = position;
}
