#version 330 core
// Triangles with a colour at each corner: the cheapest pixels that software GL can draw.

uniform mat3 to_clip;
uniform float opacity;
in vec2 in_position;
in vec4 in_colour;  // Premultiplied.
out vec4 shade;

void main() {
    gl_Position = vec4((to_clip * vec3(in_position, 1.0)).xy, 0.0, 1.0);
    shade = in_colour * opacity;
}
