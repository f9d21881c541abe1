// The vertex shader of every program. Each defines STROKED and SWARM as 0 or 1.

#if SWARM
attribute vec4 corner;    // 1 for this vertex's corner, and 0 for the other three.
attribute vec3 member;    // xy: its origin. z: its model's first vector.
uniform vec4 Models[120]; // For each model: its corners' x, y, u and v, and its tint.
#else
attribute vec2 position;  // In the surface's pixels, y down.
attribute vec2 texcoord;  // In texels.
attribute vec4 tint;      // From 0 to 255.
#endif

// Named so that no user's uniform is. Each has a scale in xy and an offset in zw.
uniform vec4 limn_ToClip;
uniform vec4 limn_ToUv;

varying vec2 uv;
varying vec4 color;
varying vec2 pixel;       // In place of gl_FragCoord, which is only mediump.

#if STROKED
// Each is handed on to stroke.frag, which describes it.
attribute vec4 box, spot, line;
attribute vec3 widths;
varying vec4 art_box, field, ink;
varying vec3 band;
#endif

void main() {
#if SWARM
    int model = int(member.z);
    vec2 position = vec2(dot(Models[model], corner), dot(Models[model + 1], corner)) + member.xy;
    vec2 texcoord = vec2(dot(Models[model + 2], corner), dot(Models[model + 3], corner));
    vec4 tint = Models[model + 4];
#endif
    // GL gives an edge through pixels' centres to the row on one side, and surfaces differ in which way is up.
    float lift = abs(fract(position.y) - 0.5) < 0.002 ? 0.005 : 0.0;
    gl_Position = vec4(vec2(position.x, position.y - lift) * limn_ToClip.xy + limn_ToClip.zw, 0.0, 1.0);
    uv = texcoord * limn_ToUv.xy + limn_ToUv.zw;
    color = tint / 255.0;
    pixel = position;
#if STROKED
    art_box = box * limn_ToUv.xyxy;
    field = spot;
    band = widths;
    ink = line / 255.0;
#endif
}
