#version 330 core
// A rectangle round each BEAD, STAR or KNOT. Colours are mixed as in light/nebula/tones.py.

uniform vec2 size, centre;
uniform vec2 first, period;  // Where a torus is cut, and its size. The period is 0 for any other board.
uniform mat2 to_pixels;
uniform vec2 reach;          // In pixels.
uniform float gain, blend;
uniform sampler2D tables;    // A column for each kind: the ends of its easing, or a knot's rim and heart.
uniform vec2 boosts;
uniform mat4 glitter;        // Only sixteen numbers.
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

vec3 eased(float column) {
    return mix(entry(column, 0), entry(column, 1), blend);
}

void main() {
    float widening = 1.0;
#ifdef BEAD
    tint = gain * min(eased(shade) * (shade < SETTLED ? boosts.x : boosts.y), 1.0);
    float white = max(max(tint.r, tint.g), tint.b);
    heart_tint = mix(tint, vec3(white), white * white);  // As `bead_hearts` in light/nebula/shapes.py.
#endif
#ifdef STAR
    int group = (int(kind) >> 1) % 16;
    tint = gain * eased(kind) * glitter[group / 4][group % 4];
    strength = brightness;
    widening = strength > thresholds.y ? widenings.y : strength > thresholds.x ? widenings.x : 1.0;
#endif
#ifdef KNOT
    tint = gain * entry(purple, 0);
    heart_tint = gain * entry(purple, 1);
    strength = mix(before, now, blend);
#endif
    vec2 cell = vec2(x, y);
    if (period.x > 0.0) {
        cell -= period * floor((cell - first) / period);
    }
    offset = (vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.0 - 1.0) * reach * widening;
    gl_Position = vec4(((cell - centre) * to_pixels + offset) * vec2(2.0, -2.0) / size, 0.0, 1.0);
}
