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

// The metres along a direction of the world that are one unit of an instance's mesh.
float stretchAlong(uint instance, vec3 direction) {
    mat3 rows = mat3(instances.at[instance].toWorld);
    vec3 sums = abs(rows[0]) + abs(rows[1]) + abs(rows[2]);
    float scale = max(max(sums.x, sums.y), max(sums.z, 1e-30)); // which keeps the products within range
    rows /= scale;
    mat3 adjugate = mat3(cross(rows[1], rows[2]), cross(rows[2], rows[0]), cross(rows[0], rows[1]));
    return scale * abs(dot(rows[0], adjugate[0])) / max(length(adjugate * direction), 1e-20);
}

#endif
