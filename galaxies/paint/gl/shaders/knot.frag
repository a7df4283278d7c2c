#version 330 core
// As `knot` in light/nebula/shapes.py. A knot covers what lies under it.

#include "sky.glsl"
in vec2 offset;
flat in vec3 tint, heart_tint;
flat in float strength, extent;
out vec4 colour;

void main() {
    float widened = extent * extent + 0.3, squared = dot(offset, offset) / widened;
    float fading = max(1.0 - squared / (KNOT_REACH * KNOT_REACH), 0.0);
    float weight = strength * extent * extent / widened * fading * fading / (1.0 + 0.55 * squared);
    colour = vec4(mix(tint, heart_tint, weight * weight), 1.0) * min(KNOT_COVER * weight, 1.0);
}
