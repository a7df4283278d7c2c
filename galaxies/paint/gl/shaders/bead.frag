#version 330 core
// As `bead` and `bead_colours` in light/nebula/shapes.py.

#include "sky.glsl"
in vec2 offset;
flat in vec3 tint;
flat in float strength, extent, roundness;
out vec4 colour;

void main() {
    float true_radius = BEAD_RADIUS * extent, radius = length(vec2(true_radius, LEAST_RADIUS));
    float away = length(offset), out_by = away / radius;
    float skirt = max(1.0 - away / (SKIRT_REACH * extent + LEAST_RADIUS), 0.0);
    float point = (BEAD_PEAK - SKIRT) * exp(-pow(out_by + 1e-6, 2.4)) + SKIRT * skirt * skirt * sqrt(skirt);
    vec2 overlap = clamp(extent / 2.0 + 0.5 - abs(offset), 0.0, min(extent, 1.0));
    float weight = strength * mix(overlap.x * overlap.y, point * true_radius / radius, roundness);
    float brightest = max(max(tint.r, tint.g), tint.b), filled = min(weight, 1.0);
    float paling = brightest * (brightest - min(min(tint.r, tint.g), tint.b)) * PALING * max(weight - PALE_FROM, 0.0);
    float deepening = (1.0 - tiles) * DEEPENING * max(1.0 - weight / PALE_FROM, 0.0) * filled;
    vec3 light = tint * filled + (brightest - tint) * (paling - deepening * tint / (brightest + 1e-5));
    colour = vec4(light, (1.0 - tiles) * BEAD_COVER * brightest * filled);
}
