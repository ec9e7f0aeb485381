// The placements of meshes.
#ifndef INSTANCES_GLSL
#define INSTANCES_GLSL

struct Instance {
    mat3x4 toWorld; // by rows
    mat3x4 previousToWorld;
    mat3 normalToWorld;
    uint material;
    float handedness;
    bool doubleSided;
    // A hidden one has no size either, since it may be among the draws that the last frame listed.
    bool hidden;
};

#ifndef INSTANCE_ACCESS
#define INSTANCE_ACCESS readonly
#endif

INSTANCE_ACCESS buffer Instances { Instance at[]; } instances;

#endif
