#version 330 core
// A stage: a striped sun behind mountains, over a grid that rolls towards the camera.

uniform float time;
uniform float aspect;
in vec2 uv;
out vec4 colour;

float zigzag(float x) {
    return abs(fract(x) - 0.5) * 2.0;
}

void main() {
    vec2 at = vec2((uv.x - 0.5) * aspect, 0.62 - uv.y);
    float pixel = fwidth(at.y) * 1.5;
    vec3 sky = mix(vec3(1.0, 0.42, 0.48), vec3(0.42, 0.13, 0.56), smoothstep(0.0, 0.28, at.y));
    sky = mix(sky, vec3(0.07, 0.05, 0.22), smoothstep(0.2, 0.66, at.y));
    float out_of_sun = length(at - vec2(0.0, 0.2)) - 0.29;
    float stripe = smoothstep(0.0, pixel * 22.0, zigzag(at.y * 20.0 + time * 0.35) - 0.62 + at.y * 2.3);
    vec3 sun = mix(vec3(1.0, 0.36, 0.6), vec3(1.0, 0.88, 0.36), clamp(at.y * 2.4, 0.0, 1.0));
    sky += vec3(0.3, 0.08, 0.14) / (1.0 + 60.0 * out_of_sun * out_of_sun);
    sky = mix(sky, sun, (1.0 - smoothstep(-pixel, 0.0, out_of_sun)) * stripe);
    float ridge = (0.11 * zigzag(at.x * 2.3 + 0.2) + 0.05 * zigzag(at.x * 6.1) + 0.04) * smoothstep(0.1, 0.6, abs(at.x));
    vec3 rock = mix(vec3(0.42, 0.13, 0.48), vec3(0.11, 0.06, 0.28), clamp(at.y * 9.0, 0.0, 1.0));
    sky = mix(rock, sky, smoothstep(0.0, pixel, at.y - ridge));

    float depth = 1.0 / (0.035 + abs(at.y));
    vec2 ground = vec2(at.x * depth * 1.6, depth * 0.9 + time * 0.8);
    vec2 to_line = abs(fract(ground) - 0.5) / (fwidth(ground) + 0.012);
    vec3 floor_ = mix(vec3(0.06, 0.04, 0.18), vec3(0.7, 0.2, 0.56), depth * depth / 850.0);
    floor_ += vec3(0.2, 0.8, 0.9) * max(1.0 - min(to_line.x, to_line.y), 0.0) * smoothstep(0.0, 0.2, -at.y);
    colour = vec4(mix(floor_, sky, smoothstep(-pixel, 0.0, at.y)), 1.0);
}
