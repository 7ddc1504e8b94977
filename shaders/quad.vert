#version 330 core
// One turned rectangle an instance, for shapes, pictures and the games' own fragment shaders.

uniform mat3 to_clip;
uniform float pixel;    // The side of a pixel in canvas units.
uniform float opacity;

in vec4 in_box;         // Centre and half-size.
in vec4 in_style;       // Angle, corner radius, outline width, blur.
in vec4 in_extra;       // Pictures: the texture's corners. Shapes: the colour at the bottom.
in vec4 in_colour;      // Premultiplied.

out vec2 uv;            // 0..1 from the top left, or the texture's coordinates.
out vec2 local;         // Canvas units from the centre.
out vec4 shade;         // Shapes: the colour at this height.
flat out vec4 tint;
flat out vec4 shape;    // Half-size, corner radius, outline width.
flat out float sharpness;

void main() {
    vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1);
    float edge = max(in_style.w, pixel);
    // A negative blur marks a picture, which has no soft edge to make room for.
    local = (corner * 2.0 - 1.0) * (in_box.zw + (in_style.w < 0.0 ? 0.0 : edge * 0.5));
    float c = cos(in_style.x), s = sin(in_style.x);
    gl_Position = vec4((to_clip * vec3(in_box.xy + mat2(c, s, -s, c) * local, 1.0)).xy, 0.0, 1.0);
    uv = mix(in_extra.xy, in_extra.zw, corner);
    shade = mix(in_colour, in_extra, corner.y) * opacity;
    tint = in_colour * opacity;
    shape = vec4(in_box.zw, min(in_style.y, min(in_box.z, in_box.w)), in_style.z);
    sharpness = 1.0 / edge;
}
