#version 330 core
// A rectangle round each BEAD, STAR or KNOT. Colours are mixed as in light/nebula/picture.py.
// A star may also be FAR: its place is then in pixels, and it is steady.

#include "sky.glsl"
uniform sampler2D tables;    // A column for each kind: the ends of its easing, or a knot's rim and heart.
uniform vec2 thresholds;     // Brightnesses past which a star is wider,
uniform vec2 widenings;      // by these factors.
in float x, y;
in float shade;
in float kind, brightness;
in float purple, before, now;
out vec2 offset;
flat out vec3 tint, heart_tint;
flat out float strength;

const float SETTLED = 240.0;

vec3 entry(float column, int row) {
    return texelFetch(tables, ivec2(column, row), 0).rgb / 255.0;
}

vec3 eased(float column, float blend) {
    return mix(entry(column, 0), entry(column, 1), blend);
}

// In pixels from the picture's centre.
vec2 placed(vec2 place) {
#ifdef FAR
    return place - size / 2.0;
#else
    if (period.x > 0.0) {
        place -= period * floor((place - first) / period);
    }
    return (place - centre) * mat2(to_pixels);
#endif
}

void main() {
    vec2 reach;  // In pixels.
#ifdef BEAD
    tint = bead_gain * min(eased(shade, bead_blend) * (shade < SETTLED ? boosts.x : boosts.y), 1.0);
    float white = max(max(tint.r, tint.g), tint.b);
    heart_tint = mix(tint, vec3(white), white * white);  // As `bead_hearts` in light/nebula/shapes.py.
    reach = bead_reach;
#endif
#ifdef STAR
#ifdef FAR
    tint = far_star_gain * entry(kind, 1);
#else
    int group = (int(kind) >> 1) % 16;
    tint = star_gain * eased(kind, star_blend) * glitter[group / 4][group % 4];
#endif
    strength = brightness;
    reach = vec2(pixel_ratio) * (strength > thresholds.y ? widenings.y : strength > thresholds.x ? widenings.x : 1.0);
#endif
#ifdef KNOT
    tint = knot_gain * entry(purple, 0);
    heart_tint = knot_gain * entry(purple, 1);
    strength = mix(before, now, knot_blend);
    reach = knot_reach;
#endif
    offset = (vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.0 - 1.0) * reach;
    gl_Position = vec4((placed(vec2(x, y)) + offset) * vec2(2.0, -2.0) / size, 0.0, 1.0);
}
