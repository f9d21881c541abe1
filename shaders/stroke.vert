#version 100
// Like quad.vert, and hands on what stroke.frag needs.

attribute vec2 position;
attribute vec2 texcoord;
attribute vec4 tint;
attribute vec4 box;
attribute vec4 spot;
attribute vec3 widths;
attribute vec4 line;

uniform vec4 ToClip;
uniform vec4 ToUv;

varying vec2 uv;
varying vec4 color;
varying vec4 art_box;
varying vec4 field;
varying vec3 band;
varying vec4 ink;

void main() {
    gl_Position = vec4(position * ToClip.xy + ToClip.zw, 0.0, 1.0);
    uv = texcoord * ToUv.xy + ToUv.zw;
    color = tint / 255.0;
    art_box = box * ToUv.xyxy;
    field = spot;
    band = widths;
    ink = line / 255.0;
}
