#version 460

uniform sampler2D atlas;

layout(location = 0) in vec2 point;
layout(location = 1) flat in vec3 box; // half its size, and its corners' radius
layout(location = 2) flat in vec4 colour;

layout(location = 0) out vec4 premultiplied;

// Four samples of a finer level are sharper than one of the right level.
float ink(vec2 dx, vec2 dy) {
    vec2 a = 0.125 * dx + 0.3 * dy, b = 0.3 * dx - 0.125 * dy;
    dx *= 0.4, dy *= 0.4;
    float covered = 0.25 * (textureGrad(atlas, point + a, dx, dy).r + textureGrad(atlas, point - a, dx, dy).r +
                            textureGrad(atlas, point + b, dx, dy).r + textureGrad(atlas, point - b, dx, dy).r);
    return pow(covered, 1.4); // blended in linear light, bright strokes would look swollen
}

void main() {
    vec2 dx = dFdx(point), dy = dFdy(point), beyond = abs(point) - box.xy + box.z;
    float outside = length(max(beyond, 0.0)) + min(max(beyond.x, beyond.y), 0.0) - box.z;
    float pixel = max(length(vec2(dx.y, dy.y)), 1e-6);
    premultiplied = vec4(colour.rgb, 1.0) * colour.a * (box.y > 0.0 ? clamp(0.5 - outside / pixel, 0.0, 1.0) : ink(dx, dy));
}
