// All the numbers of one picture of the sky. `_packed` in paint/gl/nebula.py lists them in the same order.
// Places are in cells from the point looked at, and heights are above the board.
layout(std140) uniform Sky {
    mat4 glitter;               // A factor for each of the 16 groups.
    vec4 haze_ramp, mist_ramp, gas_ramp, knot_ramp, star_ramp, bead_ramp, ember_ramp, glow_ramp;
    vec3 right; float focal_length;
    vec3 down; float distance_away;
    vec3 ahead; float pixel_ratio;
    vec4 board_box;             // Left, top, width and height.
    vec4 glow_before_box, glow_box;
    vec2 size, centre;
    vec2 first, period;         // Where a torus is cut, and its size. The period is 0 for any other board.
    float gain, soft_gain, swell, swelling_from;
    float haze_blend, star_blend, knot_blend, bead_blend;
    vec2 boosts; float tiles, far_strength;
    float knot_spread, glow_blend, ember_blend;
};

// As `Ramp.at` in light/nebula/handover.py.
float ramp_at(vec4 ramp, float side) {
    return mix(ramp.z, ramp.w, smoothstep(0.0, 1.0, log2(side / ramp.x + 1e-9) / log2(ramp.y / ramp.x)));
}

// These are as in `View`, in geometry/view.py.
vec3 eye() {
    return -distance_away * ahead;
}

vec3 ray_through(vec2 place) {
    vec2 offset = (place - 0.5) * vec2(size.x, -size.y) / focal_length;
    return ahead + offset.x * right + offset.y * down;
}

float slant_at(float scale) {
    return min(scale * eye().z / focal_length, 1.0);
}

float cell_side(float scale) {
    return scale * sqrt(slant_at(scale));
}
