#version 330 core
// Boxes, circles and lines: filled or outlined, sharp or blurred.
#include "common"

in vec2 local;
in vec4 shade;
flat in vec4 shape;
flat in float sharpness;
out vec4 colour;

void main() {
    float outside = box_distance(local, shape.xy, shape.z);
    if (shape.w > 0.0) outside = abs(outside + shape.w * 0.5) - shape.w * 0.5;
    colour = shade * smoothstep(0.0, 1.0, 0.5 - outside * sharpness);
}
