#version 330 core
// A tapered rod with round ends, lit as if solid. A guessed one is a hollow, hatched ghost.

uniform vec3 start;  // x and y from the quad's centre, and the radius.
uniform vec3 end;
uniform vec3 paint;
uniform float guessed;
in vec2 local;
flat in vec4 tint;
flat in float sharpness;
out vec4 colour;

void main() {
    vec2 axis = end.xy - start.xy;
    vec3 nearest = mix(start, end, clamp(dot(local - start.xy, axis) / max(dot(axis, axis), 1e-4), 0.0, 1.0));
    vec2 outward = (local - nearest.xy) / nearest.z;
    float reach = length(outward), facing = sqrt(max(1.0 - reach * reach, 0.0));
    float light = max(dot(vec3(outward, facing), vec3(-0.42, -0.56, 0.71)), 0.0);
    float shine = light * light * light * light;
    vec3 solid = paint * mix(vec3(0.24, 0.22, 0.44), vec3(1.0), light) + 0.3 * shine * shine * shine * shine;
    solid += vec3(0.55, 0.16, 0.38) * (1.0 - facing) * max(outward.x, 0.0);
    float ghost = 0.12 + 0.16 * step(0.5, fract((local.x + local.y) / 7.0)) + 0.6 * (1.0 - facing) * (1.0 - facing);
    colour = mix(vec4(solid, 1.0), vec4(paint, 1.0) * ghost, guessed);
    colour *= tint.a * clamp(0.5 + (1.0 - reach) * nearest.z * sharpness, 0.0, 1.0);
}
