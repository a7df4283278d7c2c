#version 330 core
// As `bead` in light/nebula/shapes.py.

#include "sky.glsl"
in vec2 offset;
flat in vec3 tint, heart_tint;
out vec4 colour;

void main() {
    vec2 cell = offset * mat2(to_cells);
    vec2 overlap = clamp((0.5 - abs(cell)) * sharpness + 0.5, vec2(0.0), min(sharpness, 1.0));
    float away = length(cell), inner = min(away, 0.5);
    float ball = smoothstep(0.0, 1.0, (radius - away) / softness + 0.5) * (1.0 - shading * inner * inner);
    ball += halo * smoothstep(0.0, 1.0, 1.0 - away) * (1.0 - ball);
    float weight = mix(overlap.x * overlap.y, ball, roundness), fourth = weight * weight * weight * weight;
    colour = vec4(mix(tint, heart_tint, heart * fourth * fourth) * weight, 0.0);
}
