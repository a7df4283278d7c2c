#version 330 core
// The haze, and the glow over it. The result is added to the background.
// MAGNIFIED and GLOWING are switches rather than branches, as a weak driver would run both sides of a branch.

#include "sky.glsl"
uniform sampler2D haze_before, haze, glow;
in vec2 pixel;
out vec4 colour;

// A cubic spline, from four linear reads, so that large texels show no corners.
vec4 spline(sampler2D map, vec2 place) {
    vec2 texels = vec2(textureSize(map, 0));
    vec2 at = place * texels - 0.5, t = fract(at), s = 1.0 - t;
    vec2 first = s * s * s / 6.0, last = t * t * t / 6.0;
    vec2 second = 2.0 / 3.0 - t * t * (1.0 - 0.5 * t), low = first + second;
    vec2 a = (floor(at) - 0.5 + second / low) / texels, b = (floor(at) + 1.5 + last / (1.0 - low)) / texels;
    vec4 top = mix(texture(map, vec2(b.x, a.y)), texture(map, a), low.x);
    vec4 bottom = mix(texture(map, b), texture(map, vec2(a.x, b.y)), low.x);
    return mix(bottom, top, low.y);
}

float within(vec2 cell, vec4 box) {
    vec2 inside = step(box.xy, cell) * step(cell, box.xy + box.zw);
    return inside.x * inside.y;
}

void main() {
    vec2 cell = (pixel - size / 2.0) * mat2(to_cells), place = (centre + cell) / board_box.zw;
#ifdef MAGNIFIED
    vec3 light = mix(spline(haze_before, place).rgb, spline(haze, place).rgb, haze_blend);
#else
    vec3 light = mix(texture(haze_before, place).rgb, texture(haze, place).rgb, haze_blend);
#endif
    light *= (haze_tint + haze_highlights * light) * within(cell, board_box);
    vec3 rise = swell * max(light * soft_gain - swelling_from, 0.0);
#ifdef GLOWING
    vec4 over = texture(glow, (cell - glow_box.xy) / glow_box.zw) * glow_strength * within(cell, glow_box);
    light = light * (1.0 - over.a) + over.rgb;
#endif
    // Less than half a level either way, so that black stays black.
    float dither = 0.98 * (fract(52.9829189 * fract(dot(pixel, vec2(0.06711056, 0.00583715)))) - 0.5);
    colour = vec4(max(light * soft_gain + rise + dither / 255.0, 0.0), 0.0);
}
