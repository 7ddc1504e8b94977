#version 330 core
// A stage's floor in perspective: slabs or boards under a pool of light. It is baked.
#include "common"

uniform vec2 size;       // In canvas units.
uniform float vanishing; // How far above the floor's far edge its lines meet.
uniform vec2 slab;       // A slab's width and depth.
uniform float stagger;   // How far each column is shifted, in slabs.
uniform vec4 stone, seam, light;
in vec2 uv;
out vec4 colour;

void main() {
    float below = vanishing + uv.y * size.y;
    vec2 ground = vec2((uv.x - 0.5) * size.x, 500.0) * 215.0 / below;
    vec2 cells = ground / slab, width = fwidth(cells);
    cells.y += stagger * hash(vec2(floor(cells.x), 3.0));
    vec2 to_seam = (0.5 - abs(fract(cells) - 0.5)) / width;
    vec3 floor_colour = stone.rgb * (0.93 + 0.14 * hash(floor(cells)));
    floor_colour = mix(floor_colour, seam.rgb, seam.a * ramp_down(0.3, 1.3, min(to_seam.x, to_seam.y)));
    float pool = exp(-pow(length(vec2(ground.x / 560.0, (uv.y - 0.45) * 1.7)), 2.0));
    floor_colour = floor_colour * (0.58 + 0.5 * pool) + light.rgb * 0.26 * pool * (1.0 - uv.y);
    floor_colour *= 0.55 + 0.45 * smoothstep(0.0, 0.12, uv.y);
    colour = vec4(floor_colour + (hash(gl_FragCoord.xy) - 0.5) / 160.0, 1.0);
}
