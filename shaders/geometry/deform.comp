#version 460
#include "frame.glsl"
#include "vertex.glsl"
#include "workgroup.glsl"

// Morphs and skins each vertex once, for both eyes and the sun.
layout(local_size_x = GROUP_SIZE) in;

struct RestVertex {
    vec3 position;
    uint firstJoint; // in pose, or NO_JOINTS
    vec3 normal;
    uint firstWeight; // in pose
    vec4 tangent;
    uvec4 joints; // two in each
    vec4 jointWeights[2];
    uint targets, firstDelta;
};

readonly buffer RestVertices { RestVertex at[]; } rest;
// For each vertex and target: the change of position, of normal and of tangent.
readonly buffer Deltas { float at[][9]; } deltas;
// Each motion's joints, as three rows, and then its weights.
readonly buffer Pose { float at[]; } pose;
buffer Positions { float at[][3]; } positions;
writeonly buffer PreviousPositions { float at[][3]; } previousPositions;
writeonly buffer Attributes { VertexAttributes at[]; } attributes;

vec3 delta(uint index, int part) { return vec3(deltas.at[index][3 * part], deltas.at[index][3 * part + 1], deltas.at[index][3 * part + 2]); }

vec4 poseRow(uint first) { return vec4(pose.at[first], pose.at[first + 1], pose.at[first + 2], pose.at[first + 3]); }

mat3x4 skin(RestVertex v) {
    if (v.firstJoint == NO_JOINTS) return mat3x4(1.0);
    mat3x4 sum = mat3x4(0.0);
    for (int i = 0; i < 8; i++) {
        float weight = v.jointWeights[i / 4][i % 4];
        uint first = v.firstJoint + 12 * (v.joints[i / 2] >> 16 * (i % 2) & 0xffffu);
        if (weight != 0.0) sum += weight * mat3x4(poseRow(first), poseRow(first + 4), poseRow(first + 8));
    }
    return sum;
}

void main() {
    uint id = thisWorkgroup * gl_WorkGroupSize.x + gl_LocalInvocationIndex;
    if (id >= frame.deformedVertices) return;
    RestVertex v = rest.at[id];
    for (uint target = 0; target < v.targets; target++) {
        float weight = pose.at[v.firstWeight + target];
        if (weight == 0.0) continue;
        v.position += weight * delta(v.firstDelta + target, 0);
        v.normal += weight * delta(v.firstDelta + target, 1);
        v.tangent.xyz += weight * delta(v.firstDelta + target, 2);
    }
    mat3x4 m = skin(v);
    vec3 position = vec4(v.position, 1.0) * m;
    // Cofactors turn a normal rightly under uneven scale too.
    mat3 r = mat3(m) / max(length(m[0].xyz), 1e-20);
    vec3 normal = v.normal * mat3(cross(r[1], r[2]), cross(r[2], r[0]), cross(r[0], r[1]));
    normal = unit(determinant(r) < 0.0 ? -normal : normal);

    for (int axis = 0; axis < 3; axis++) {
        previousPositions.at[id][axis] = positions.at[id][axis];
        positions.at[id][axis] = position[axis];
    }
    attributes.at[id].normal[0] = packSnorm2x16(normal.xy);
    attributes.at[id].normal[1] = packSnorm2x16(vec2(normal.z, 0.0));
    attributes.at[id].tangent = packSnorm4x8(vec4(unit(v.tangent.xyz * r), v.tangent.w));
}
