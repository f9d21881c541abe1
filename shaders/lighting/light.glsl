// What light.vert hands to light.frag about a light.

varying vec4 away;     // From it to here: xy in its map's units, zw in its own space, where its radius is 1.
varying vec4 shine;    // rgb: its colour, in the buffer's units. a: its height, in its map's units.
varying vec4 map;      // Its shadow map. xy: the middle of the top. z: a quarter of the width. w: its size, in those units.
varying vec2 cone;     // The cosine at the edge of its beam, and the slope at which it fades in from there.
varying vec2 pattern;  // Grows by a half with each column and row, from a start that is its own.
