#version 330 core
// As `star_point`, `star_wing` and `star_spikes` in light/nebula/shapes.py.

#include "sky.glsl"
in vec2 offset;
flat in vec3 tint;
flat in float strength;
out vec4 colour;

void main() {
    vec2 at = abs(offset) / pixel_ratio, tent = max(1.0 - at, 0.0);
    float squared = dot(at, at), away = sqrt(squared), off_spike = min(at.x, at.y);
    float wing = 0.6 * pow(1.0 + squared / 1.6, -1.5) * max(1.0 - squared / (WING_REACH * WING_REACH), 0.0);
    float fading = max(1.0 - away / SPIKE_REACH, 0.0);
    float spikes = fading * fading * (0.065 * exp(-off_spike * off_spike / 0.55) + 0.05 / (1.0 + away));
    float weight = strength * tent.x * tent.y + dot(max(strength - vec2(WINGED, SPIKED), 0.0), vec2(wing, spikes));
    colour = vec4(tint * weight, 0.0);
}
