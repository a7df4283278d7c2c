#version 330 core
// One triangle over the whole picture. `place` runs from 0 to 1, as in a texture that has been drawn on.

out vec2 place;

void main() {
    place = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.0;
    gl_Position = vec4(2.0 * place - 1.0, 0.0, 1.0);
}
