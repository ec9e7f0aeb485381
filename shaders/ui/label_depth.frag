#version 460

layout(location = 0) in vec2 point;
layout(location = 1) flat in vec3 box;
layout(location = 2) flat in vec4 colour;

// Only plates and lines that are more there than not. Characters have no box, and lie on a plate.
void main() {
    if (colour.a < 0.5 || any(greaterThanEqual(abs(point), box.xy))) discard;
}
