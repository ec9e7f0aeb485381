// What a mesh's vertex stage hands to its fragment stage.
#ifndef MESH_GLSL
#define MESH_GLSL

#include "scene_features.glsl"

#ifdef VERTEX_STAGE
#define VARYING out
#else
#define VARYING in
#endif

layout(location = 0) VARYING vec2 meshUV0;
layout(location = 1) flat VARYING uint meshMaterial;
layout(location = 2) VARYING vec3 meshNormal;
layout(location = 3) VARYING vec4 meshTangent;
layout(location = 4) VARYING vec4 meshColour;
layout(location = 5) VARYING vec2 meshUV1;

// Only a material with a volume needs to know its instance.
layout(constant_id = 44) const bool VOLUME = false;
layout(location = 6) flat VARYING uint meshInstance;

// A cut-out needs a number that tells its triangle from others.
layout(constant_id = 13) const bool CUTOUT = false;
layout(location = 7) flat VARYING uint meshTriangle;

#endif
