#version 330 core
// A stage: under the sea, with shafts of light, rising bubbles and swaying weed.
#include "common"

uniform float time;
uniform float aspect;
in vec2 uv;
out vec4 colour;

// Like a sine of period 1, from 0 to 1, at a fraction of the cost.
float wave(float x) {
    return smoothstep(0.0, 0.5, abs(fract(x) - 0.5));
}

float weed(vec2 at, float count, float tallest, float pixel) {
    float height = 1.0 - at.y, x = (at.x + 0.09 * height * wave(height * 2.6 - time * 0.22)) * count;
    float top = tallest * (0.3 + 0.7 * hash(vec2(floor(x), count))) * (0.25 + min(abs(floor(x) / count) * 1.5, 1.0));
    return smoothstep(0.0, pixel * count, 0.3 * sqrt(max(1.0 - height / top, 0.0)) - abs(fract(x) - 0.5));
}

void main() {
    vec2 at = vec2((uv.x - 0.5) * aspect, uv.y);
    float pixel = fwidth(at.y) * 1.5, slant = (at.x + 0.3) / (at.y + 0.8), high = 1.0 - at.y;
    vec3 sea = mix(vec3(0.14, 0.7, 0.82), vec3(0.02, 0.17, 0.42), sqrt(at.y));
    sea += vec3(0.3, 0.36, 0.28) * wave(slant * 3.1 + time * 0.05) * wave(slant * 5.3 - time * 0.08) * high * high;
    sea = mix(sea, vec3(0.02, 0.24, 0.42), 0.8 * weed(at, 17.0, 0.62, pixel));
    vec3 sand = mix(vec3(0.1, 0.38, 0.52), vec3(0.62, 0.66, 0.55), clamp((at.y - 0.82) * 5.0, 0.0, 1.0));
    sand += 0.08 * wave(at.x * 5.0 + wave(at.y * 14.0 + time * 0.2) * 0.5) * wave(at.y * 22.0 - time * 0.25 + at.x * 2.0);
    sea = mix(sea, sand, smoothstep(0.0, pixel, at.y - 0.82 - 0.035 * wave(at.x * 1.3)));
    sea = mix(sea, mix(vec3(0.02, 0.26, 0.3), vec3(0.2, 0.85, 0.55), high * 2.0), weed(at, 11.0, 0.46, pixel));

    vec2 cells = at * 9.0 + vec2(0.2 * wave(at.y * 2.0), time * (0.5 + 0.8 * hash(vec2(floor(at.x * 9.0), 3.0))));
    float size = hash(vec2(floor(at.x * 9.0), floor(cells.y))) - 0.72;
    float reach = length(fract(cells) - vec2(0.6, 0.5)) / max(size * 0.8, 1e-3);
    colour = vec4(sea + 0.42 * min(reach * reach, 1.0) * (1.0 - smoothstep(0.85, 1.1, reach)), 1.0);
}
