// Staggered stones in the world's own coordinates, so that a block of any size needs no texture.
shader_type spatial;

uniform vec3 color : source_color;
uniform vec2 stone_size = vec2(1.0);
uniform float joint = 0.03;

varying vec2 place;

void vertex() {
	vec3 world = (MODEL_MATRIX * vec4(VERTEX, 1.0)).xyz;
	place = abs(NORMAL.y) > 0.5 ? world.xz : vec2(world.x + world.z, world.y);
}

void fragment() {
	vec2 cell = place / stone_size;
	cell.x += 0.5 * floor(cell.y);
	vec2 to_edge = (0.5 - abs(fract(cell) - 0.5)) * stone_size;
	float shade = fract(sin(dot(floor(cell), vec2(12.9, 78.2))) * 4375.85);
	float face = smoothstep(0.0, joint * 2.0, min(to_edge.x, to_edge.y));
	ALBEDO = color * mix(0.8, 0.94 + 0.1 * shade, face);
	SPECULAR = 0.0;
}
