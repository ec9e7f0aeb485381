// The medium of KHR_materials_volume, beneath this fragment.
#ifndef VOLUME_GLSL
#define VOLUME_GLSL

#include "instances.glsl"
#include "material.glsl"

// In metres along a direction, as the material has it in the mesh's own space.
float thicknessAlong(vec3 direction) {
    float thickness = thisMaterial.thickness * sampleSlot(thisMaterial.slots[THICKNESS_SLOT]).g;
    mat3 rows = mat3(instances.at[meshInstance].toWorld);
    float scale = max(brightest(abs(rows[0]) + abs(rows[1]) + abs(rows[2])), 1e-30); // which keeps the products within range
    rows /= scale;
    mat3 adjugate = mat3(cross(rows[1], rows[2]), cross(rows[2], rows[0]), cross(rows[0], rows[1]));
    return thickness * scale * abs(dot(rows[0], adjugate[0])) / max(length(adjugate * direction), 1e-20);
}

vec3 attenuation(float metres) { return exp(-thisMaterial.absorption * metres); }

#endif
