#version 330 core
#include "common"

uniform sampler2D picture;
in vec2 uv;
in vec2 local;
flat in vec4 tint;
flat in vec4 shape;
flat in float sharpness;
out vec4 colour;

void main() {
    colour = texture(picture, uv) * tint * clamp(0.5 - box_distance(local, shape.xy, shape.z) * sharpness, 0.0, 1.0);
}
