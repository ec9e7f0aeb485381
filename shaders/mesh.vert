#version 460
#include "include/eye.glsl"
#include "include/instances.glsl"
#include "include/mesh.glsl"

// gpuscene/meshes.go lays these out.
layout(location = 0) in vec3 position;
layout(location = 1) in vec2 uv0;
layout(location = 2) in vec3 normal;
layout(location = 3) in vec4 tangent;
layout(location = 4) in vec2 uv1;
layout(location = 5) in vec4 colour;

// Later passes test for the very depth that the G-buffer pass wrote.
invariant gl_Position;

vec3 unit(vec3 v) { return v * inversesqrt(max(dot(v, v), 1e-30)); }

void main() {
    Instance instance = instances.at[gl_InstanceIndex];
    gl_Position = thisEye.worldToClip * vec4(vec4(position, 1.0) * instance.toWorld, 1.0);

    meshUV0 = uv0;
    meshMaterial = instance.material;
    meshNormal = unit(instance.normalToWorld * normal);
    meshTangent = vec4(unit(vec4(tangent.xyz, 0.0) * instance.toWorld), tangent.w * instance.handedness);
    if (HAS_EXTRAS) {
        meshColour = colour;
        meshUV1 = uv1;
    }
}
