#version 330 core
// Cuts the people out of a picture. The matte is coarse, so along its edge each pixel goes by its own colour:
// by where it lies between the nearby colours of the room and of the person.

uniform sampler2D picture;
uniform sampler2D matte;
uniform sampler2D front;
uniform sampler2D behind;
uniform vec4 part;        // Of the picture that this quad covers: x, y, width and height, as fractions.
uniform float whiteness;  // 1 draws the people plain white.
in vec2 uv;
out vec4 colour;

void main() {
    vec2 at = part.xy + uv * part.zw;
    vec3 seen = textureLod(picture, at, 0.0).rgb;
    float share = textureLod(matte, at, 0.0).r;
    if (share > 0.06 && share < 0.98) {
        vec3 room = textureLod(behind, at, 0.0).rgb, step = textureLod(front, at, 0.0).rgb - room;
        float contrast = dot(step, step);
        float person = clamp(dot(seen - room, step) / (contrast + 1e-4), 0.0, 1.0);
        float say = smoothstep(0.004, 0.06, contrast) * sqrt(4.0 * share * (1.0 - share));
        share += 0.6 * say * (person - 0.5);
        seen = clamp(seen + step * (1.0 - person) * say * 0.8, 0.0, 1.0);  // The room's fringe comes off.
    }
    colour = vec4(mix(seen, vec3(1.0), whiteness), 1.0) * smoothstep(0.3, 0.7, share);
}
