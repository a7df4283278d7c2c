#version 330 core
// The disc with the air round it, as `starlight` in light/nebula/soft_light.py, and the gas and the glow over them.
// GLOWING is a switch rather than a branch, as a weak driver would run both sides of a branch.

#include "sky.glsl"
uniform sampler2D haze_before, haze, glow_before, glow, light_and_hidden, background_and_path;
uniform sampler2D plain_gas, stained_gas;
uniform mat3 purple;
in vec2 place;
out vec4 colour;

float highest(vec3 light) {
    return max(max(light.r, light.g), light.b);
}

vec3 shown(vec3 linear) {
    vec3 levels = sqrt(linear / (SHOULDER + BLEACHING * linear + HUE_KEEPING * highest(linear)));
    return clamp(levels * (1.0 + BLACK) - BLACK, 0.0, 1.0);
}

vec3 linear_of(vec3 levels) {
    vec3 squares = (levels + BLACK * min(255.0 * levels, 1.0)) / (1.0 + BLACK);
    squares *= squares;
    float most = highest(squares), shoulder = 1.0 + HUE_KEEPING * most / (1.0 - (BLEACHING + HUE_KEEPING) * most);
    return squares / (1.0 - BLEACHING * squares) * SHOULDER * shoulder;
}

float within(vec2 cell, vec4 box) {
    vec2 inside = step(box.xy, cell) * step(cell, box.xy + box.zw);
    return inside.x * inside.y;
}

vec4 glow_at(sampler2D image, vec4 box, vec2 cell) {
    return texture(image, (cell - box.xy) / box.zw) * within(cell, box);
}

vec2 cell_under(vec2 point) {
    vec3 ray = ray_through(point);
    return eye().xy + eye().z / max(-ray.z, 1e-4) * ray.xy;
}

// The mean of two reads, one above the other, which stays sharp across the picture where the disc is foreshortened.
// A driver's own anisotropic filter may take seconds at the horizon.
vec4 disc_at(float scale) {
    float apart = abs(dFdy(place.y)), texels = apart * size.y * float(textureSize(haze, 0).x) / (board_box.z * scale);
    float level = log2(texels * max(0.35 / slant_at(scale), 1.0));
    vec4 total = vec4(0.0);
    for (float offset = -0.25; offset < 0.5; offset += 0.5) {
        vec2 at = (centre + cell_under(place + vec2(0.0, offset * apart))) / board_box.zw;
        total += mix(textureLod(haze_before, at, level), textureLod(haze, at, level), haze_blend);
    }
    return total / 2.0;
}

void main() {
    float scale = focal_length * max(-ray_through(place).z, 1e-4) / eye().z, side = cell_side(scale);
    vec2 cell = cell_under(place);
    vec4 disc = disc_at(scale);
    float strength = ramp_at(haze_ramp, side) * within(cell, board_box);
    vec4 air = texture(light_and_hidden, place), far = texture(background_and_path, place);
    vec3 deepened = disc.rgb * mix(disc.rgb / (highest(disc.rgb) + 1e-5), vec3(1.0), strength);
    vec3 linear = linear_of(strength * deepened) * far.a / (1.0 + max(far.a - 1.0, 0.0) * DARKENING * disc.a);
    vec4 gas = texture(plain_gas, place);
    gas.g = max(gas.g, GREENING * gas.r * gas.b / (gas.r + gas.b + 1e-6));
    gas.rgb += purple * texture(stained_gas, place).rgb;
    vec3 light = soft_gain * shown(gas.rgb + (1.0 - gas.a) * (linear + air.rgb * (1.0 - air.a * strength * disc.a)));
    vec3 rise = swell * max(light - swelling_from, 0.0);
    light += far.rgb * max(1.0 - gas.a - HIDING * light, 0.0);
#ifdef GLOWING
    vec4 over = mix(glow_at(glow_before, glow_before_box, cell), glow_at(glow, glow_box, cell), glow_blend);
    over *= ramp_at(glow_ramp, side);
    light = light * (1.0 - over.a) + soft_gain * over.rgb;
#endif
    // Less than half a level either way, so that black stays black.
    float dither = 0.98 * (fract(52.9829189 * fract(dot(gl_FragCoord.xy, vec2(0.06711056, 0.00583715)))) - 0.5);
    colour = vec4(max(light + rise + dither / 255.0, 0.0), 0.0);
}
