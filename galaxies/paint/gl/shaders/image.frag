#version 330 core
// An image, placed and dimmed exactly as pygame would. SMOOTH stretches it; MIXED adds a second image to it.

uniform sampler2D image, other;
uniform vec4 rect;
uniform ivec2 skipped;      // Texels before the first that shows.
uniform int side, gap;      // Pixels a texel, of which the last few are black.
uniform ivec2 levels;       // The brightness of each image, from 0 to 255.
uniform float opacity;
in vec2 pixel;
out vec4 colour;

vec3 dimmed(vec3 light, int level) {
    return vec3((ivec3(light * 255.0 + 0.5) * level + 255) >> 8) / 255.0;
}

void main() {
#ifdef SMOOTH
    vec2 texels = vec2(textureSize(image, 0));
    colour = texture(image, ((pixel - 0.5) * (texels - 1.0) / rect.zw + 0.5) / texels);
#else
    ivec2 at = ivec2(pixel), texel = skipped + at / side;
    vec4 found = texelFetch(image, texel, 0);
    vec3 light = dimmed(found.rgb, levels.x);
#ifdef MIXED
    light += dimmed(texelFetch(other, texel, 0).rgb, levels.y);
#endif
    bool is_gap = any(greaterThanEqual(at % side, ivec2(side - gap)));
    colour = vec4(is_gap ? vec3(0.0) : light, found.a * opacity);
#endif
}
