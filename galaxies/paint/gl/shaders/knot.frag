#version 330 core
// As `knot` in light/nebula/shapes.py. A knot covers what lies under it.

#include "sky.glsl"
uniform float rim, cover;
in vec2 offset;
flat in vec3 tint, heart_tint;
flat in float strength;
out vec4 colour;

void main() {
    float squared = dot(offset, mat2(narrowness) * offset), fading = max(1.0 - squared / (rim * rim), 0.0);
    float weight = strength * knot_peak * fading * fading / (1.0 + 0.55 * squared);
    colour = vec4(mix(tint, heart_tint, weight * weight), 1.0) * min(cover * weight, 1.0);
}
