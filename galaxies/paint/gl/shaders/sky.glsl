// All the numbers of one picture of the sky. `_packed` in paint/gl/nebula.py lists them in the same order.
// A matrix arrives transposed, so it multiplies from the right.
layout(std140) uniform Sky {
    mat4 glitter;               // Only sixteen numbers.
    vec4 to_pixels, to_cells;   // Matrices.
    vec4 board_box, glow_box;   // Left, top, width and height, in cells from the picture's centre.
    vec3 haze_tint; float haze_blend;
    vec3 haze_highlights; float glow_strength;
    vec2 size, centre;
    vec2 first, period;         // Where a torus is cut, and its size. The period is 0 for any other board.
    float soft_gain, swell, swelling_from, pixel_ratio;
    float far_star_gain, star_gain, star_blend, knot_blend;
    vec4 narrowness;            // The inverse of a knot's covariance.
    vec2 knot_reach; float knot_peak, knot_gain;
    vec2 boosts; float bead_gain, bead_blend;
    vec2 bead_reach, sharpness;
    float roundness, radius, softness, shading, halo, heart;
};
