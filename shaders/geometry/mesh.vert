#version 460
#include "mesh.glsl"
#include "place.glsl"

// gpuscene/draw.go lays these out.
layout(location = 1) in vec2 uv0;
layout(location = 2) in vec3 normal;
layout(location = 3) in vec4 tangent;
layout(location = 4) in vec2 uv1;
layout(location = 5) in vec4 colour;

void main() {
    placeVertex();
    Instance instance = thisInstance;
    meshUV0 = uv0;
    meshMaterial = instance.material;
    meshNormal = unit(instance.normalToWorld * normal);
    meshTangent = vec4(unit(vec4(tangent.xyz, 0.0) * instance.toWorld), tangent.w * instance.handedness);
    if (VOLUME) meshInstance = gl_InstanceIndex / REGIONS;
    if (HAS_EXTRAS) {
        meshColour = colour;
        meshUV1 = uv1;
    }
}
