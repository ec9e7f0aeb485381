// The BRDF of glTF 2.0, appendix B: GGX, separable Smith, Schlick's Fresnel.
#ifndef BRDF_GLSL
#define BRDF_GLSL

#include "lights.glsl"
#include "surface.glsl"

// A perfect mirror would never show a punctual light.
const float MIN_ROUGHNESS = 0.045;

// What all lights share at one point.
struct Shading {
    vec3 normal, toEye;
    float NdotV, alphaSquared;
    // GGX's denominator is the square of a line in NdotH². This one has the view's masking and the numerator in it too.
    vec2 line;
};

// Fresnel is linear in the surface's colours, so they are applied once, after all lights are summed.
struct Gathered {
    vec3 diffuse, grazingDiffuse, f0, f90;
};

Shading beginShading(Surface s, vec3 toEye) {
    float roughness = max(s.roughness, MIN_ROUGHNESS);
    float alphaSquared = roughness * roughness * roughness * roughness;
    float NdotV = dot(s.normal, toEye);
    float scale = sqrt((abs(NdotV) + sqrt(mix(NdotV * NdotV, 1.0, alphaSquared))) / alphaSquared);
    return Shading(s.normal, toEye, NdotV, alphaSquared, vec2(alphaSquared * scale - scale, scale));
}

// With hundreds of lamps this is most of a frame, so every step counts.
void gather(inout Gathered sum, Shading at, Incident light) {
    // The half vector is the sum of both directions, and this is half its square.
    float halfSquare = max(fma(dot(light.offset, at.toEye), light.inverseDistance, 1.0), 1e-6);
    float inverseLength = inversesqrt(2.0 * halfSquare);
    float NdotH = clamp((light.NdotL + at.NdotV) * inverseLength, 0.0, 1.0);
    float rest = 1.0 - halfSquare * inverseLength, restSquared = rest * rest;

    float ggx = fma(NdotH * NdotH, at.line.x, at.line.y);
    float smith = light.NdotL + sqrt(fma(light.NdotL * light.NdotL, 1.0 - at.alphaSquared, at.alphaSquared));
    float specular = 1.0 / (ggx * ggx * smith);

    float arrives = light.strength * light.NdotL, grazing = arrives * rest * restSquared * restSquared, facing = arrives - grazing;
    sum.diffuse += light.colour * facing;
    sum.grazingDiffuse += light.colour * grazing;
    sum.f0 += light.colour * (specular * facing);
    sum.f90 += light.colour * (specular * grazing);
}

// As KHR_materials_specular has it, which for the common material is the core BRDF.
vec3 reflected(Gathered sum, Surface s) {
    vec3 entering = (1.0 - s.specularWeight * brightest(s.f0)) * sum.diffuse;
    if (s.specularWeight < 1.0) entering += (1.0 - s.specularWeight) * sum.grazingDiffuse;
    vec3 diffuse = s.baseColour * entering * ((1.0 - s.metallic) * (1.0 - s.transmission));
    vec3 f0 = mix(s.specularWeight * s.f0, s.baseColour, s.metallic);
    return (diffuse + f0 * sum.f0 + mix(s.specularWeight, 1.0, s.metallic) * sum.f90) / PI;
}

#endif
