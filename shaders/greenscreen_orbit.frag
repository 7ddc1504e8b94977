#version 330 core
// A stage: a ringed planet and drifting stars, seen from a moon.
#include "common"

uniform float time;
uniform float aspect;
in vec2 uv;
out vec4 colour;

float stars(vec2 cells, float radius) {
    vec2 cell = floor(cells);
    float chance = hash(cell), to_star = length(fract(cells) - 0.2 - 0.6 * fract(chance * vec2(37.0, 91.0)));
    return chance * chance * chance * max(1.0 - to_star / radius, 0.0);
}

void main() {
    vec2 at = vec2((uv.x - 0.5) * aspect, uv.y - 0.5);
    float pixel = fwidth(at.y) * 1.5, cloud = at.y + 0.45 * at.x + 0.05 * sin(at.x * 7.0 + time * 0.2);
    vec3 sky = vec3(0.02, 0.02, 0.09) + mix(vec3(0.04, 0.2, 0.36), vec3(0.3, 0.08, 0.38), uv.x) / (1.0 + 16.0 * cloud * cloud);
    sky += 1.6 * stars(at * 13.0 + vec2(time * 0.22, 40.0), 0.075) + stars(at * 29.0 + vec2(time * 0.25, 90.0), 0.13);

    vec2 ball = mat2(0.94, 0.34, -0.34, 0.94) * (at - vec2(0.29 * aspect, -0.2)) / 0.17;
    float reach = length(ball), facing = sqrt(max(1.0 - reach * reach, 0.0));
    float bands = 0.5 + 0.5 * sin((ball.y - 0.25 * facing) * 11.0 + 0.5 * sin(ball.x * 4.0 + time * 0.5));
    float light = clamp(dot(vec3(ball, facing), vec3(-0.6, -0.5, 0.62)), 0.0, 1.0);
    vec3 planet = mix(vec3(1.0, 0.5, 0.36), vec3(1.0, 0.78, 0.45), bands) * light + vec3(0.09, 0.04, 0.18);
    float solid = 1.0 - smoothstep(1.0 - pixel / 0.17, 1.0, reach), orbit = length(ball * vec2(1.0, 3.8));
    float ring = ramp_down(0.26, 0.33, abs(orbit - 1.62)) * (0.45 + 0.4 * smoothstep(0.02, 0.08, abs(orbit - 1.7)));
    sky = mix(mix(sky, planet, solid), vec3(0.95, 0.82, 0.78), ring * (ball.y > 0.0 ? 1.0 : 1.0 - solid));

    float below = at.y - 0.27 - 0.09 * at.x * at.x;
    vec2 dust = vec2(at.x * 2.2, 1.0) / (0.3 + abs(below)) * vec2(1.0, 2.6);
    float size = hash(floor(dust)), pit = length(fract(dust) - 0.5) / (0.12 + 0.3 * size);
    vec3 moon = mix(vec3(0.56, 0.53, 0.76), vec3(0.2, 0.18, 0.38), clamp(below * 4.5, 0.0, 1.0));
    moon *= 1.0 + step(0.4, size) * (1.0 - smoothstep(0.85, 1.05, pit)) * (0.25 - fract(dust.y)) * 0.7;
    colour = vec4(mix(sky, moon, smoothstep(0.0, pixel, below)), 1.0);
}
