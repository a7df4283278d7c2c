#version 330 core
// One sheet of gas in linear light, as `shining` and `gas_light` in light/nebula/gas.py.

#include "sky.glsl"
uniform sampler2D image, lamp_before, lamp;
uniform mat3 colours, to_image;
uniform float height, strength;
in vec2 place;
layout(location = 0) out vec4 plain;
layout(location = 1) out vec4 stained;

vec2 crossing(vec2 point) {
    vec3 ray = ray_through(point);
    return centre + eye().xy + abs(eye().z - height) / max(abs(ray.z), 1e-4) * ray.xy;
}

void main() {
    float above = eye().z - height, slant = max(-sign(above) * ray_through(place).z, 0.0);
    float nearest = max(height < 0.0 ? sqrt(above * eye().z) : abs(above), 1e-3);
    float shown = strength * ramp_at(gas_ramp, focal_length / nearest * slant * sqrt(min(slant, 1.0)));
    shown *= smoothstep(EDGE_ON.x, EDGE_ON.y, slant);

    // Two reads, one above the other, as for the disc in soft.frag.
    float apart = abs(dFdy(place.y)), cells = apart * size.y * abs(above) / (focal_length * max(slant, 1e-4));
    float texels = cells * length(vec2(to_image[0].x, to_image[1].x)) * float(textureSize(image, 0).x);
    float level = log2(texels * max(0.35 / max(slant, 1e-4), 0.9));
    vec4 gas = vec4(0.0);
    for (float offset = -0.25; offset < 0.5; offset += 0.5)
        gas += 0.5 * textureLod(image, (to_image * vec3(crossing(place + vec2(0.0, offset * apart)), 1.0)).xy, level);

    vec2 at = crossing(place) / board_box.zw;
    vec2 lit = mix(texture(lamp_before, at).rg, texture(lamp, at).rg, haze_blend) * shown * shown;
    vec3 bytes = 255.0 * gas.rgb, light = colours * (bytes * bytes * bytes);
    plain = vec4(light * lit.x, gas.a * shown);
    stained = vec4(light * lit.y, plain.a);
}
