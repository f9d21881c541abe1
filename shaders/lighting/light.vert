// Looks up the light that a vertex belongs to. Its polygons are many, so they carry only its number in this table.

// The rows of each light, as `PlacedLight::table_rows` gives them.
uniform vec4 Table[TABLE_ROWS];

void look_up_light(vec2 position, float number) {
    int first = ROWS_PER_LIGHT * int(number + 0.5);
    vec4 place = Table[first], to_own_space = Table[first + 1];
    vec2 pixels = position - place.xy;
    away = vec4(pixels * place.z, pixels.x * to_own_space.xy + pixels.y * to_own_space.zw);
    pattern = 0.5 * pixels + Table[first + 4].zw;
    shine = Table[first + 2];
    map = Table[first + 3].xyz;
    cone = Table[first + 4].xy;
}
