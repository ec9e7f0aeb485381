#version 460

layout(location = 0) in vec3 normal;
layout(location = 1) in vec3 toEye;
layout(location = 2) flat in vec3 colour;

layout(location = 0) out vec4 result;

// Props carry their own light, so that they can be found in the darkest room.
void main() {
    vec3 n = normalize(normal);
    float facing = abs(dot(n, normalize(toEye)));
    result = vec4(sqrt(colour * (0.5 + 0.25 * n.y + 0.25 * facing) + 0.04 * pow(max(1.0 - facing, 0.0), 3.0)), 1.0);
}
