#version 330 core
// One triangle over the whole picture. `pixel` counts from the top left.

#include "sky.glsl"
out vec2 pixel;

void main() {
    vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.0;
    pixel = corner * size;
    gl_Position = vec4(corner.x * 2.0 - 1.0, 1.0 - corner.y * 2.0, 0.0, 1.0);
}
