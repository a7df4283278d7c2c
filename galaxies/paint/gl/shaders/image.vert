#version 330 core
// A rectangle of whole pixels. `pixel` counts from its top left.

uniform vec2 size;
uniform vec4 rect;  // Left, top, width and height.
out vec2 pixel;

void main() {
    pixel = vec2(gl_VertexID & 1, gl_VertexID >> 1) * rect.zw;
    gl_Position = vec4((rect.xy + pixel) / size * vec2(2.0, -2.0) + vec2(-1.0, 1.0), 0.0, 1.0);
}
