#version 330 core
// A stage's sky: a gradient, a sun or moon, stars, clouds, an aurora and three ridges. It is baked, so it may be costly.
#include "common"

uniform vec2 size;      // In canvas units.
uniform vec4 high, middle, low, light, land;
uniform vec3 sun;       // Its place in canvas units from the top left, and its radius.
uniform float stars, clouds, aurora, peaks;
in vec2 uv;
out vec4 colour;

float noise(vec2 at) {
    vec2 cell = floor(at), t = smoothstep(0.0, 1.0, fract(at));
    return mix(mix(hash(cell), hash(cell + vec2(1, 0)), t.x), mix(hash(cell + vec2(0, 1)), hash(cell + 1.0), t.x), t.y);
}

float crag(float x, float row) {
    return mix(hash(vec2(floor(x), row)), hash(vec2(floor(x) + 1.0, row)), fract(x));
}

void main() {
    vec2 at = uv * size;
    vec3 sky = mix(mix(high.rgb, middle.rgb, smoothstep(0.0, 0.6, uv.y)), low.rgb, smoothstep(0.45, 0.92, uv.y));
    vec2 cell = floor(at / 17.0), star = 0.2 + 0.6 * vec2(hash(cell + 7.0), hash(cell + 19.0));
    sky += stars * (1.0 - uv.y) * pow(hash(cell), 6.0) * ramp_down(0.02, 0.1, length(fract(at / 17.0) - star));

    float hem = 165.0 + 55.0 * sin(at.x / 170.0) + 22.0 * sin(at.x / 61.0 + 2.0) - at.y;
    float curtain = smoothstep(-14.0, 6.0, hem) * exp(-max(hem, 0.0) / (38.0 + 50.0 * noise(vec2(at.x / 9.0, 0.0))));
    sky += aurora * curtain * mix(vec3(0.15, 0.9, 0.55), vec3(0.7, 0.25, 0.9), clamp(hem / 110.0, 0.0, 1.0));

    float from_sun = distance(at, sun.xy) - sun.z;
    sky += light.rgb * light.a * 0.42 * exp(-max(from_sun, 0.0) / 95.0);
    float seas = 0.07 * stars * smoothstep(0.5, 0.56, noise(at / 34.0) * 0.7 + noise(at / 13.0) * 0.3);
    sky = mix(sky, light.rgb - seas, light.a * ramp_down(-0.8, 0.8, from_sun));

    vec2 drift = at / vec2(190.0, 27.0);
    float vapour = noise(drift) * 0.7 + noise(drift * vec2(4.0, 2.1)) * 0.3 - 0.25 * abs(uv.y - 0.42);
    sky = mix(sky, mix(low.rgb, light.rgb, 0.4), clouds * smoothstep(0.57, 0.585, vapour));
    sky = mix(sky, middle.rgb, clouds * 0.7 * smoothstep(0.65, 0.665, vapour));

    for (float row = 0.0; row < 3.0 && peaks > 0.0; row++) {
        float shape = crag(at.x / (150.0 - 25.0 * row), row + 3.0) * 0.82 + crag(at.x / 27.0, row + 11.0) * 0.18;
        float depth = at.y - (size.y - 72.0 + 26.0 * row - peaks * shape * (1.0 - 0.27 * row));
        vec3 rock = mix(low.rgb, land.rgb, 0.42 + 0.29 * row);
        rock = mix(rock, light.rgb, 0.3 * ramp_down(-1.0, 1.0, depth - 70.0 * (shape - 0.5) * crag(at.x / 11.0, row)));
        sky = mix(sky, mix(rock, low.rgb, clamp(depth / 260.0, 0.0, 0.6)), smoothstep(-0.7, 0.7, depth));
    }
    colour = vec4(sky + (hash(gl_FragCoord.xy) - 0.5) / 255.0, 1.0);
}
