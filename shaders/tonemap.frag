#version 460
#include "include/eye.glsl"

uniform sampler2DArray light;

layout(location = 0) out vec4 colour;

void main() {
    vec3 x = fetchEye(light, fragmentPixel()).rgb;
    colour = vec4(x * (2.51 * x + 0.03) / (x * (2.43 * x + 0.59) + 0.14), 1.0);
}
