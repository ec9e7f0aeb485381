#version 460
#define INSTANCE_ACCESS
#include "frame.glsl"
#include "instances.glsl"
#include "workgroup.glsl"

// Makes the rows of the instances that move, from the part that only the CPU knows.
layout(local_size_x = GROUP_SIZE) in;

struct Mover {
    mat3x4 toWorld;
    uint material;
    float handedness;
    bool doubleSided, hidden;
};

readonly buffer Movers { Mover at[]; } movers;

// Keeps the products of very small scales within a float's range.
mat3 rescaled(mat3 m) {
    float largest = brightest(max(max(abs(m[0]), abs(m[1])), abs(m[2])));
    return largest > 0.0 ? m / largest : m;
}

// As prepare/instances.go has them for what stands still.
mat3 cofactors(mat3 m) { return mat3(cross(m[1], m[2]), cross(m[2], m[0]), cross(m[0], m[1])); }

void main() {
    uint n = thisWorkgroup * GROUP_SIZE + gl_LocalInvocationIndex, row = frame.firstMover + n;
    if (n >= frame.moverCount) return;
    Mover m = movers.at[n];
    // A hidden row has no size, and keeps its place as the previous one.
    mat3x4 before = instances.at[row].hidden ? instances.at[row].previousToWorld : instances.at[row].toWorld;
    mat3 normalToWorld = rescaled(cofactors(rescaled(transpose(mat3(m.toWorld))))) * m.handedness;
    instances.at[row] = Instance(m.hidden ? mat3x4(0.0) : m.toWorld, m.hidden ? m.toWorld : before, normalToWorld, m.material, m.handedness, m.doubleSided, m.hidden);
}
