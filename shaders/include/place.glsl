// Places a mesh's vertex. Every pass that draws meshes does it here, so that they agree on its depth to the bit.
#ifndef PLACE_GLSL
#define PLACE_GLSL

#include "eye.glsl"
#include "instances.glsl"

layout(constant_id = 30) const bool POINTS = false;

layout(location = 0) in vec3 position;

invariant gl_Position;

#define thisInstance instances.at[gl_InstanceIndex]

vec3 placeVertex() {
    vec3 world = vec4(position, 1.0) * thisInstance.toWorld;
    gl_Position = thisEye.worldToClip * vec4(world, 1.0);
    if (POINTS) gl_PointSize = 2.0;
    return world;
}

#endif
