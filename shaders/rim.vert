#version 330 core
// The frame of a large box as a strip of ten vertices, for shape.frag. mesh.frag fills the middle.

uniform mat3 to_clip;
uniform float pixel;
uniform float opacity;

in vec4 in_box;         // Centre and half-size.
in vec4 in_style;       // The frame's width, corner radius, outline width.
in vec4 in_extra;       // The colour at the bottom.
in vec4 in_colour;      // The colour at the top.

out vec2 local;
out vec4 shade;
flat out vec4 shape;
flat out float sharpness;

const vec2 CORNERS[4] = vec2[4](vec2(-1, -1), vec2(1, -1), vec2(1, 1), vec2(-1, 1));

void main() {
    local = CORNERS[(gl_VertexID >> 1) & 3] * (in_box.zw + ((gl_VertexID & 1) == 0 ? pixel * 0.5 : -in_style.x));
    gl_Position = vec4((to_clip * vec3(in_box.xy + local, 1.0)).xy, 0.0, 1.0);
    shade = mix(in_colour, in_extra, 0.5 + 0.5 * local.y / in_box.w) * opacity;
    shape = vec4(in_box.zw, in_style.yz);
    sharpness = 1.0 / pixel;
}
