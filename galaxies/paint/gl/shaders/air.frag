#version 330 core
// As `air` in light/nebula/soft_light.py, and `background_light` in light/sky_background.py.

#include "sky.glsl"
uniform sampler2D mist_before, mist, background, other_background;
uniform vec2 background_shares;
uniform vec2 mist_layers[MIST_LAYERS];                // A height, and a share of the mist.
uniform float shell_radii[SHELLS];
uniform int bulge_count;
uniform vec3 bulges[BULGES];                // A place and a radius.
uniform vec3 bulge_light[BULGES * SHELLS];
in vec2 place;
layout(location = 0) out vec4 light_and_hidden;
layout(location = 1) out vec4 background_and_path;

// As `bulge_light` in light/nebula/bulges.py. The fourth number is the light from behind the dust.
vec4 bulges_along(vec3 ray, float ground) {
    vec3 stretched = vec3(ray.xy, ray.z / FLATNESS);
    float stretch = length(stretched), path = length(ray) / (stretch * FLATNESS);
    vec4 total = vec4(0.0);
    for (int bulge = 0; bulge < bulge_count; bulge++) {
        vec3 middle = vec3(bulges[bulge].xy - eye().xy, -eye().z / FLATNESS);
        float along = max(dot(middle, stretched) / stretch, 0.0);
        float missed_by = dot(middle, middle) - along * along, past_dust = along - ground * stretch;
        for (int shell = 0; shell < SHELLS; shell++) {
            float radius = bulges[bulge].z * shell_radii[shell];
            vec3 light = bulge_light[bulge * SHELLS + shell] * path * exp(max(-missed_by / (radius * radius), -30.0));
            total += vec4(light, dot(light, vec3(smoothstep(0.0, 1.0, 0.5 + past_dust * 0.36 / radius))));
        }
    }
    return total;
}

vec3 mirrored(sampler2D picture, vec2 offset) {
    vec2 texels = vec2(textureSize(picture, 0)), at = offset * texels.x / texels + 0.5;
    return texture(picture, 1.0 - abs(mod(at, 2.0) - 1.0)).rgb;
}

void main() {
    vec3 ray = ray_through(place);
    float slant = max(-ray.z, 1e-4), steepness = min(slant, 1.0);
    float path = pow((1.0 + GRAZING) / (steepness * steepness + GRAZING), THICKENING);
    vec4 total = bulges_along(ray, eye().z / slant);
    float veil = 1.0 / (1.0 + VEILING * (dot(total.rgb, vec3(1.0)) - total.a));
    float thickness = path * veil * smoothstep(MIST_FADE.x, MIST_FADE.y, slant);
    for (int sheet = 0; sheet < MIST_LAYERS; sheet++) {
        float level = mist_layers[sheet].x, above = max(eye().z - level, 1e-3), depth = above / slant;
        vec2 at = (centre + eye().xy + depth * ray.xy) / board_box.zw;
        vec3 light = mix(texture(mist_before, at).rgb, texture(mist, at).rgb, haze_blend);
        light *= mist_layers[sheet].y * min(above / abs(level), 1.0) * thickness;
        light *= ramp_at(mist_ramp, focal_length * slant / min(above, eye().z) * sqrt(steepness));
        total += vec4(light, dot(light, vec3(level < 0.0 ? 1.0 : DUST_ABOVE)));
    }
    light_and_hidden = vec4(total.rgb, total.a / (dot(total.rgb, vec3(1.0)) + 1e-9));

    vec2 offset = ray.xy / (PICTURE_WIDTH * (length(ray) - ray.z));
    vec3 sky = background_shares.x * mirrored(background, offset) + background_shares.y * mirrored(other_background, offset);
    background_and_path = vec4(sky / 255.0, path * veil);
}
