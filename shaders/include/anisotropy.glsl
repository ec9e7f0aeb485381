// The stretched highlight of KHR_materials_anisotropy.
#ifndef ANISOTROPY_GLSL
#define ANISOTROPY_GLSL

#include "ambient.glsl"

struct Grain {
    // The rougher direction, the smoother one, and the normal.
    mat3 axes;
    vec2 alpha;
};

// GGX's distribution and visibility, with no Fresnel.
float stretchedLobe(Grain grain, vec3 toEye, vec3 toLight) {
    vec3 v = toEye * grain.axes, l = toLight * grain.axes, stretch = vec3(grain.alpha, 1.0), h = unit(v + l) / stretch;
    float distribution = 1.0 / (PI * grain.alpha.x * grain.alpha.y * dot(h, h) * dot(h, h) + 1e-20);
    return distribution * 0.5 / max(l.z * length(v * stretch) + abs(v.z) * length(l * stretch), 0.5);
}

// The sky's maps are filtered with round lobes, so this one is made of a row of them, at slopes spread as GGX has them.
vec3 stretchedSky(Grain grain, vec3 toEye) {
    const int FACETS = 12;
    float spread = sqrt(max(grain.alpha.x * grain.alpha.x - grain.alpha.y * grain.alpha.y, 0.0));
    float roughness = sqrt(max(grain.alpha.y, spread * (1.5 / FACETS)));
    vec4 sum = vec4(0.0);
    for (int i = 0; i < FACETS; i++) {
        float u = (2.0 * i + 1.0) / FACETS - 1.0;
        vec3 tilted = grain.axes[2] + grain.axes[0] * (spread * u * inversesqrt(1.0 - u * u)), facet = normalize(tilted);
        // A facet counts as much as it is seen, unless it reflects into the surface.
        float weight = max(dot(tilted, toEye), 0.0) * clamp(4.0 * dot(reflect(-toEye, facet), grain.axes[2]), 0.0, 1.0) + 1e-6;
        sum += weight * vec4(skyAmbient(facet, toEye, roughness).specular, 1.0);
    }
    return sum.rgb / sum.a;
}

#endif
