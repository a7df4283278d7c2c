#version 330 core
// A square round each BEAD, STAR or KNOT, placed as in light/nebula/points.py and coloured as in picture.py there.
// A bead may be an EMBER, and a star may be FAR.

#include "sky.glsl"
uniform sampler2D tables;    // A column for each kind: the ends of its easing, or a knot's rim and heart.
in float x, y;
in float shade, bead_size, fall;
in float kind, brightness, height;
in float purple, before, now;
out vec2 offset;
flat out vec3 tint, heart_tint;
flat out float strength, extent, roundness;  // The extent is a bead's side or a knot's spread.

vec3 entry(float column, int row) {
    return texelFetch(tables, ivec2(column, row), 0).rgb / 255.0;
}

vec3 eased(float column, float blend) {
    return mix(entry(column, 0), entry(column, 1), blend);
}

void main() {
    vec3 place = vec3(x, y, 0.0);
    if (period.x > 0.0) {
        place.xy -= period * floor((place.xy - first) / period);
    }
    place.xy -= centre;
#ifdef FAR
    place.z = height;
#endif
#ifdef EMBER
    place.z = -fall * (floor(shade / 2.0) + ember_blend);
#endif
    float depth = distance_away + dot(place, ahead), scale = focal_length / max(depth, 1e-3), side = cell_side(scale);
    float reach = 0.0;  // In pixels.
#ifdef BEAD
#ifdef EMBER
    tint = gain * eased(shade, ember_blend);
    strength = ramp_at(ember_ramp, side);
#else
    tint = gain * min(eased(shade, bead_blend) * (shade < SETTLED ? boosts.x : boosts.y), 1.0);
    strength = ramp_at(bead_ramp, side);
#endif
    strength *= min(OVERLAP_DIMMING * slant_at(scale), 1.0);
    strength *= ahead.z > -1.0 ? 1.0 - smoothstep(NEAR_FADE.x, NEAR_FADE.y, scale / pixel_ratio) : 1.0;
    extent = scale * bead_size;
    roundness = tiles > 0.0 ? smoothstep(ROUNDING.x, ROUNDING.y, extent) : 1.0;
    reach = roundness > 0.0 ? SKIRT_REACH * extent + LEAST_RADIUS : extent / 2.0 + 0.5;
#endif
#ifdef STAR
#ifdef FAR
    tint = gain * entry(kind, 1);
    strength = brightness * far_strength;
#else
    int group = (int(kind) >> 1) % 16;
    tint = gain * eased(kind, star_blend) * glitter[group / 4][group % 4];
    strength = brightness * pow(min(side / (UNCROWDED_SIDE * pixel_ratio), 1.0), 0.8) * ramp_at(star_ramp, side);
    strength *= min(0.3 + OVERLAP_DIMMING * slant_at(scale), 1.0);
#endif
    reach = pixel_ratio * (strength > SPIKED ? SPIKE_REACH : strength > WINGED ? WING_REACH : 1.0);
#endif
#ifdef KNOT
    tint = gain * entry(purple, 0);
    heart_tint = gain * entry(purple, 1);
    strength = mix(before, now, knot_blend) * ramp_at(knot_ramp, side) * min(2.0 * OVERLAP_DIMMING * slant_at(scale), 1.0);
    extent = knot_spread * side;
    reach = KNOT_REACH * sqrt(extent * extent + 0.3);
#endif
    offset = (vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.0 - 1.0) * (depth > 0.0 && strength > 0.0 ? reach : 0.0);
    vec2 middle = scale * vec2(dot(place, right), dot(place, down));
    gl_Position = vec4((middle + offset) * vec2(2.0, -2.0) / size, 0.0, 1.0);
}
