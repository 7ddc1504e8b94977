#version 330 core
// Pose Match's backdrop: lit runways under a tunnel of rings. It is baked, so it may be costly.
#include "common"

uniform vec2 size;
uniform vec2 vanishing;
uniform float floor_y;      // Where the players stand.
uniform vec2 lanes;
uniform float half_lane;

in vec2 uv;
out vec4 colour;

float stripe(float value) {
    return max(1.0 - abs(fract(value) - 0.5) / fwidth(value), 0.0);
}

void main() {
    vec2 from = uv * size - vanishing;
    float reach = length(from * vec2(0.8, 1.0));
    vec3 light = vec3(0.045, 0.035, 0.125) + vec3(0.2, 0.07, 0.34) * exp(-reach / 260.0);
    light += vec3(0.6, 0.16, 0.38) * exp(-abs(from.y) / 26.0 - abs(from.x) / 330.0) * 0.75;

    float ring = 2.6 * log(length(from) + 1.0);
    vec3 sky = vec3(0.36, 0.22, 0.75) * (stripe(ring) * 0.4 + 0.07 * fract(0.5 - ring)) * smoothstep(30.0, 170.0, reach);
    vec2 cells = uv * size / 22.0, cell = floor(cells);
    sky += pow(hash(cell), 9.0) * ramp_down(0.01, 0.08, length(fract(cells) - 0.2 - 0.6 * hash(cell + 5.0))) * 0.8;

    float scale = max(from.y, 1.0) / (floor_y - vanishing.y);
    float x = vanishing.x + from.x / scale;
    float off_lane = min(abs(x - lanes.x), abs(x - lanes.y)) - half_lane;
    float kerb = abs(off_lane) / fwidth(x);
    vec3 ground = vec3(0.3, 0.2, 0.62) * max(stripe(x / 98.0), stripe(5.0 / scale)) * 0.3;
    ground += vec3(0.07, 0.055, 0.17) * step(off_lane, 0.0);
    ground += vec3(0.62, 0.5, 1.0) * (ramp_down(0.5, 2.0, kerb) * 0.7 + 0.2 * exp(-kerb / 9.0));

    light += from.y < 0.0 ? sky : ground * smoothstep(0.02, 0.45, scale);
    colour = vec4(light + (hash(gl_FragCoord.xy) - 0.5) / 255.0, 1.0);
}
