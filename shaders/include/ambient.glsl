// The light that arrives at a surface from all round, and not straight from a lamp or the sun.
#ifndef AMBIENT_GLSL
#define AMBIENT_GLSL

#include "frame.glsl"

// Mean luminances: weighted by cosine, and by the specular lobe.
struct Ambient {
    vec3 diffuse, specular;
};

uniform samplerCube skyDiffuse;
uniform samplerCube skySpecular;

// As if nothing stood in the sky's way.
Ambient skyAmbient(vec3 normal, vec3 toEye, float roughness) {
    // A rough lobe leans from the mirror direction toward the normal.
    vec3 direction = mix(2.0 * dot(normal, toEye) * normal - toEye, normal, roughness * roughness * roughness);
    return Ambient(textureLod(skyDiffuse, normal, 0.0).rgb * frame.skyScale, textureLod(skySpecular, direction, roughness * ROUGHEST_LEVEL).rgb * frame.skyScale);
}

// With the surfels' light and openness. A reflection keeps the sky's shape as far as the sky is open, and is even otherwise.
Ambient bouncedAmbient(Ambient sky, vec4 bounced) {
    vec3 fromSky = min(bounced.a * bounced.a * sky.diffuse, bounced.rgb);
    return Ambient(bounced.rgb, bounced.rgb - fromSky + sky.specular * fromSky / max(sky.diffuse, 1e-30));
}

// RGB9E5, with a bias of its own: three mantissas of nine bits and one exponent, for exposed light.
uint packLight(vec3 light) {
    float exponent = clamp(ceil(log2(brightest(light) * (512.0 / 511.0) + 1e-30)), -16.0, 15.0);
    uvec3 bits = uvec3(clamp(light * exp2(9.0 - exponent) + 0.5, 0.0, 511.0));
    return bits.r | bits.g << 9 | bits.b << 18 | uint(exponent + 16.0) << 27;
}

vec3 unpackLight(uint bits) { return vec3(uvec3(bits, bits >> 9, bits >> 18) & 511u) * uintBitsToFloat((bits >> 27) + 102 << 23); }

#endif
