// A point of a metallic-roughness material, ready to be lit.
#ifndef SURFACE_GLSL
#define SURFACE_GLSL

struct Surface {
    vec3 baseColour;
    vec3 normal; // in world space
    float roughness;
    float metallic;
    float occlusion;
};

#endif
