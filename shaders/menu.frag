#version 330 core
// The menu's backdrop: stars over a glowing horizon and a grid. It is baked, so it may be costly.
#include "common"

in vec2 uv;
out vec4 colour;

const float HORIZON = 0.80;

void main() {
    float height = HORIZON - uv.y;
    vec3 sky = mix(vec3(0.17, 0.08, 0.33), vec3(0.045, 0.035, 0.125), smoothstep(0.0, 0.75, abs(height) * (height < 0.0 ? 5.0 : 1.0)));
    sky += vec3(0.55, 0.13, 0.36) * exp(-abs(height) * 16.0) * (1.0 - 1.3 * abs(uv.x - 0.5)) * 0.7;
    sky += vec3(0.03, 0.13, 0.18) * exp(-3.5 * length(uv - vec2(0.1, 0.0)));
    if (height > 0.0) {
        vec2 cells = uv * vec2(48.0, 27.0), cell = floor(cells);
        vec2 star = 0.15 + 0.7 * vec2(hash(cell + 7.0), hash(cell + 19.0));
        sky += pow(hash(cell), 7.0) * ramp_down(0.01, 0.075, length(fract(cells) - star)) * 0.9;
    }
    float depth = 1.0 / max(0.05 - height, 0.05);
    vec2 ground = vec2((uv.x - 0.5) * depth * 2.6, depth * 0.75);
    vec2 to_line = abs(fract(ground) - 0.5) / fwidth(ground);
    sky += vec3(0.45, 0.25, 0.8) * max(1.0 - min(to_line.x, to_line.y), 0.0) * smoothstep(0.0, 0.1, -height) * 0.32;
    colour = vec4(sky + (hash(gl_FragCoord.xy) - 0.5) / 255.0, 1.0);
}
