// What light.vert hands to light.frag about a light. It is packed tight, as each number costs time at each pixel.

// From it to here: xy in its map's units, and zw in its own space, where its radius is 1.
varying vec4 away;
// rgb: its colour, in the buffer's units. a: its height, in its map's units.
varying vec4 shine;
// Its shadow map. x: the first row, plus how far across the page its middle is. y: a quarter of its width, as a fraction
// of the page's. z: the light's size, in its units.
varying vec3 map;
// The cosine at the edge of its beam, and the slope at which it fades in from there.
varying vec2 cone;
// Grows by a half with each column and row, from a start that is its own.
varying vec2 pattern;
