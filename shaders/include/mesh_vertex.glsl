// Gives the fragment stage what it needs for a material.
#ifndef MESH_VERTEX_GLSL
#define MESH_VERTEX_GLSL

#include "mesh.glsl"
#include "place.glsl"

// gpuscene/draw.go lays these out.
layout(location = 1) in vec2 uv0;
layout(location = 2) in vec3 normal;
layout(location = 3) in vec4 tangent;
layout(location = 4) in vec2 uv1;
layout(location = 5) in vec4 colour;

void handOnAttributes() {
    meshMaterial = thisInstance.material;
    meshNormal = unit(thisInstance.normalToWorld * normal);
    if (VOLUME) meshInstance = gl_InstanceIndex / REGIONS;
    if (HAS_EXTRAS) meshColour = colour;
    if (!HAS_TEXTURES) return;
    if (CUTOUT) meshTriangle = (gl_VertexIndex + gl_InstanceIndex / REGIONS * 0x10001u) * HASH_FIRST >> 12;
    meshUV0 = uv0;
    meshTangent = vec4(unit(vec4(tangent.xyz, 0.0) * thisInstance.toWorld), tangent.w * thisInstance.handedness);
    if (HAS_EXTRAS) meshUV1 = uv1;
}

#endif
