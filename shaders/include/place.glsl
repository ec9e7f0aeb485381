// Places a mesh's vertex. Every pass that draws meshes does it here, so that they agree on its depth to the bit.
#ifndef PLACE_GLSL
#define PLACE_GLSL

#include "eye.glsl"
#include "instances.glsl"
#include "scene_features.glsl"

layout(location = 0) in vec3 position;

// Only a scene with a section gets the form that clips. Both eyes clip alike, which NVIDIA's multiview needs.
#ifdef CUT
out float gl_ClipDistance[1];
#endif

// A draw is for one region, whose scissor keeps it there.
#define thisInstance instances.at[gl_InstanceIndex / REGIONS]

vec3 placeVertex() {
    vec3 world = vec4(position, 1.0) * thisInstance.toWorld;
    int region = gl_InstanceIndex % REGIONS;
    gl_Position = jittered(toLayerClip(thisEye.worldToClip * vec4(world, 1.0), EYE_INDEX, region));
#ifdef CUT
    gl_ClipDistance[0] = frame.sectionHeight - world.y;
#endif
    if (POINTS && thisInstance.hidden) gl_Position = vec4(0.0, 0.0, -1.0, 1.0);
    float pointSize = 2.0 / scaleOf(region); // inside the branch, this crashes RADV 25.0
    if (POINTS) gl_PointSize = pointSize;
    return world;
}

#endif
