#version 330 core
// An image, stretched over the whole picture.

uniform sampler2D image;
uniform float light, cover;
in vec2 place;
out vec4 colour;

void main() {
    colour = vec4(light * texture(image, place).rgb, cover);
}
