#version 330 core
// Slides each row of the baked floor by its own amount, which is all that perspective asks of a sideways pan.

uniform sampler2D ground;
uniform vec3 slide;  // The share of the texture's width that is shown, and its left edge at the top and at the bottom.
in vec2 uv;
out vec4 colour;

void main() {
    colour = texture(ground, vec2(uv.x * slide.x + mix(slide.y, slide.z, uv.y), uv.y));
}
