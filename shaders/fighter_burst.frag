#version 330 core
// The star of a hit, which hollows out as it grows, inside a ring of shock.
#include "common"

uniform vec4 glow;
uniform float age;    // 0..1.
uniform float seed;
uniform float spikes; // 1 for a hit; 0 leaves the ring of a block.
in vec2 uv;
out vec4 colour;

void main() {
    vec2 at = uv * 2.0 - 1.0;
    float radius = length(at), grown = 1.0 - (1.0 - age) * (1.0 - age);
    float turn = (atan(at.y, at.x) / 6.28318 + 0.5) * 11.0;
    float point = 1.0 - abs(fract(turn) * 2.0 - 1.0);
    float reach = (0.26 + point * point * (0.25 + 0.49 * hash(vec2(floor(turn), seed)))) * (0.62 + 0.38 * grown);
    float star = spikes * clamp((reach - radius) * 60.0, 0.0, 1.0) * clamp((radius - grown * age * 1.1) * 40.0 + 1.0, 0.0, 1.0);
    float ring = clamp(((0.1 - 0.05 * spikes) * (1.0 - age) - abs(radius - 0.3 - 0.6 * grown)) * 50.0, 0.0, 1.0);
    float halo = max(1.0 - radius, 0.0) * (1.0 - age);
    vec3 heat = mix(glow.rgb, vec3(1.0), clamp((0.72 * reach - radius) * 30.0, 0.0, 1.0));
    colour = vec4(heat * star + glow.rgb * (1.0 - star) * (ring + halo * halo), max(star, ring * 0.6));
}
