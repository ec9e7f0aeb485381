// gpuscene/instances.go mirrors this layout.
#ifndef INSTANCES_GLSL
#define INSTANCES_GLSL

struct Instance {
    mat3x4 toWorld; // by rows
    mat3x4 previousToWorld;
    mat3 normalToWorld;
    uint material;
    float handedness;
    bool doubleSided;
};

readonly buffer Instances { Instance at[]; } instances;

#endif
