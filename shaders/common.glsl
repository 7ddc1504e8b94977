// Available to every shader through `#include "common"`.

// Signed distance to a box of half-size `half_size` with round corners.
float box_distance(vec2 point, vec2 half_size, float radius) {
    vec2 corner = abs(point) - half_size + radius;
    return length(max(corner, 0.0)) + min(max(corner.x, corner.y), 0.0) - radius;
}

// A repeatable number in 0..1 for a cell of the plane.
float hash(vec2 cell) {
    vec3 mixed = fract(cell.xyx * vec3(0.1731, 0.1313, 0.1977));
    mixed += dot(mixed, mixed.yzx + 27.19);
    return fract((mixed.x + mixed.y) * mixed.z);
}

// 1 below `low` and 0 above `high`. GLSL leaves a smoothstep with its edges swapped undefined.
float ramp_down(float low, float high, float value) {
    return 1.0 - smoothstep(low, high, value);
}
