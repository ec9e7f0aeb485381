#version 460
#include "mesh_vertex.glsl"

void main() {
    placeVertex();
    handOnAttributes();
}
