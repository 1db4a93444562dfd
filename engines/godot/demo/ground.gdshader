// A line every two metres, to judge distances by.
shader_type spatial;

varying vec2 place;

void vertex() {
	place = VERTEX.xz / 2.0;
}

void fragment() {
	vec2 pixels = abs(fract(place - 0.5) - 0.5) / fwidth(place);
	float line = 1.0 - min(min(pixels.x, pixels.y), 1.0);
	ALBEDO = mix(vec3(0.16, 0.18, 0.23), vec3(0.23, 0.26, 0.32), line);
}
