#version 330 core
// One direction of a blur that keeps only what is brighter than `threshold`.

uniform sampler2D scene;
uniform vec2 stride;
uniform float threshold;
in vec2 uv;
out vec4 colour;

void main() {
    vec3 sum = vec3(0.0);
    for (int tap = -6; tap <= 6; tap++) {
        vec3 seen = texture(scene, uv + stride * float(tap)).rgb;
        float excess = (dot(seen, vec3(0.3, 0.55, 0.15)) - threshold) / (1.0 - threshold);
        sum += seen * (threshold > 0.0 ? max(excess, 0.0) : 1.0) * exp(-float(tap * tap) / 18.0);
    }
    colour = vec4(sum / 7.3, 1.0);
}
