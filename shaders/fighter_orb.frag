#version 330 core
// A ball of energy with a flaming tail, in a box twice as wide as it is high.

uniform vec4 glow;
uniform float time;
uniform float facing;
in vec2 uv;
out vec4 colour;

void main() {
    vec2 at = vec2((uv.x - 0.5) * 4.0 * facing - 1.0, uv.y * 2.0 - 1.0);
    float behind = max(-at.x, 0.0);
    at.y += 0.07 * behind * sin(at.x * 4.0 + time * 19.0);
    float tongues = 0.27 + 0.09 * sin(at.y * 19.0 + time * 13.0);
    float radius = length(vec2(at.x < 0.0 ? at.x * tongues : at.x, at.y * (1.0 + 0.2 * behind)));
    float body = clamp((0.56 - radius) * 30.0, 0.0, 1.0), core = clamp((0.37 - radius - 0.05 * behind) * 16.0, 0.0, 1.0);
    float halo = max(1.0 - radius, 0.0) * clamp(3.0 - behind, 0.0, 1.0);
    colour = vec4(mix(glow.rgb, vec3(1.0), core) * body + glow.rgb * halo * halo * 2.0 * (1.0 - body), body * 0.9);
}
