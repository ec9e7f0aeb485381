#version 460

// Blended so that it leaves colour alone: multiplied, it clears alpha, and added, it sets it.
layout(constant_id = 2) const bool CLEARS = false;

layout(location = 0) out vec4 result;

void main() {
    result = vec4(vec3(float(CLEARS)), 1.0 - float(CLEARS));
}
