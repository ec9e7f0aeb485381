// Reads the triangles of a cluster.
#ifndef TRIANGLES_GLSL
#define TRIANGLES_GLSL

#include "cluster.glsl"

#ifndef INDEX_ACCESS
#define INDEX_ACCESS readonly
#endif

readonly buffer Positions { float at[]; } positions;
INDEX_ACCESS buffer Indices { uint at[]; } indices;

uvec3 cornersOf(Cluster cluster, uint triangle) {
    uint first = cluster.firstIndex + 3 * triangle;
    return uvec3(indices.at[first], indices.at[first + 1], indices.at[first + 2]) + cluster.firstVertex;
}

vec3 positionOf(uint vertex) { return vec3(positions.at[3 * vertex], positions.at[3 * vertex + 1], positions.at[3 * vertex + 2]); }

#endif
