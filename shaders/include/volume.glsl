// The medium of KHR_materials_volume, beneath this fragment.
#ifndef VOLUME_GLSL
#define VOLUME_GLSL

#include "instances.glsl"
#include "material.glsl"

// In metres along a direction, as the material has it in the mesh's own space.
float thicknessAlong(vec3 direction) {
    return thisMaterial.thickness * sampleSlot(thisMaterial.slots[THICKNESS_SLOT]).g * stretchAlong(meshInstance, direction);
}

vec3 attenuation(float metres) { return exp(-thisMaterial.absorption * metres); }

#endif
