// A cluster, or meshlet: a run of a mesh's indices, and the box around it.
#ifndef CLUSTER_GLSL
#define CLUSTER_GLSL

struct Cluster {
    vec3 centre;
    uint firstIndex;
    vec3 halfSize;
    uint indexCount;
    int firstVertex;
    bool triangles; // and not lines or points
};

#endif
