#version 330 core
// A wall of lit tiles with a hole in the shape of a pose. It is baked once a wall.
#include "common"

const int CAPSULES = 13;
const int FIRST_ARM = 9;    // The arms are traced inside the hole, where they may lie over the body.
const float SLACK = 9.0;    // Between the figure and the edge of the hole.
const float TILE = 49.0;

uniform vec4 ends[CAPSULES];    // From the middle of the wall's foot.
uniform float radii[CAPSULES];
uniform vec2 size;
uniform vec3 neon;
uniform float pixel;

in vec2 uv;
in vec2 local;
out vec4 colour;

void main() {
    vec2 point = local - vec2(0.0, size.y / 2.0);
    float hole = 1e4, bone = 1e4;
    for (int n = 0; n < CAPSULES; n++) {
        vec2 from = point - ends[n].xy, along = ends[n].zw - ends[n].xy;
        float apart = length(from - along * clamp(dot(from, along) / (dot(along, along) + 1e-3), 0.0, 1.0));
        hole = min(hole, apart - radii[n]);
        bone = n < FIRST_ARM ? bone : min(bone, apart);
    }
    hole -= SLACK;
    float frame = -box_distance(local, size / 2.0, 14.0);

    vec2 tiles = point / TILE;
    float joint = smoothstep(-1.5, 0.5, box_distance((fract(tiles) - 0.5) * TILE, vec2(TILE / 2.0 - 1.0), 6.0));
    vec3 face = mix(neon, vec3(0.16, 0.1, 0.42), 0.28 + 0.34 * uv.y + 0.1 * hash(floor(tiles) + 40.0)) * (0.95 - 0.2 * joint);
    face += neon * 0.4 * exp(-max(hole, 0.0) / 9.0);
    face = mix(face, mix(neon, vec3(1.0), 0.35), ramp_down(5.0, 6.0, frame));
    face = mix(face, vec3(1.0), ramp_down(4.0, 5.5, hole));
    vec4 inside = mix(vec4(0.02, 0.015, 0.07, 0.86), vec4(neon * 0.8, 1.0), ramp_down(2.0, 3.5, bone));
    colour = mix(inside, vec4(min(face, 1.0), 1.0), clamp(hole / pixel + 0.5, 0.0, 1.0)) * clamp(frame / pixel, 0.0, 1.0);
}
