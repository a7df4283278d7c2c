#version 330 core
// A rectangle round each bead, star or knot.

uniform vec2 size, centre;
uniform vec2 first, period;  // Where a torus is cut, and its size. The period is 0 for any other board.
uniform mat2 to_pixels;
uniform vec2 reach;          // In pixels.
uniform vec2 thresholds;     // Strengths past which a sprite is wider,
uniform vec2 widenings;      // by these factors.
uniform float blend;
uniform sampler2D colours;   // A column for each kind: its colour, and below that its heart's.
in float x, y, before, now;
in uint kind;
out vec2 offset;
flat out vec3 tint, heart_tint;
flat out float strength;

void main() {
    vec2 cell = vec2(x, y);
    if (period.x > 0.0) {
        cell -= period * floor((cell - first) / period);
    }
    strength = mix(before, now, blend);
    tint = texelFetch(colours, ivec2(kind, 0), 0).rgb;
    heart_tint = texelFetch(colours, ivec2(kind, 1), 0).rgb;
    float widening = strength > thresholds.y ? widenings.y : strength > thresholds.x ? widenings.x : 1.0;
    offset = (vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.0 - 1.0) * reach * widening;
    gl_Position = vec4((to_pixels * (cell - centre) + offset) * vec2(2.0, -2.0) / size, 0.0, 1.0);
}
