#version 330 core
// Pictures and glyphs.

uniform sampler2D picture;
in vec2 uv;
flat in vec4 tint;
out vec4 colour;

void main() {
    colour = texture(picture, uv) * tint;
}
