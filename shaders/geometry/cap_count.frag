#version 460

// The triangles of a loop add up to one within a solid's rim, and to minus one within a hole's.
layout(location = 0) out vec4 solids;

void main() {
    solids = vec4(gl_FrontFacing ? 1.0 : -1.0);
}
