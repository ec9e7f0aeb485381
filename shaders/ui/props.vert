#version 460
#include "eye.glsl"

// Builds each prop, a tapered capsule, from the vertex's number alone. There is an instance for each region.

// Draws only those of some rank or more, and perhaps into a whole picture.
layout(constant_id = 0) const int LEAST_RANK = 0;
layout(constant_id = 1) const bool IN_PICTURE = false;

struct Prop {
    vec4 from, to; // each with its radius
    vec4 colour; // with its rank as alpha
};

readonly buffer Props { Prop at[]; } props;

layout(location = 0) out vec3 normal;
layout(location = 1) out vec3 toEye;
layout(location = 2) flat out vec3 colour;

void main() {
    int quad = gl_VertexIndex / 6, index = quad / (PROP_AROUND * PROP_BANDS);
    if (index >= frame.propCount || props.at[index].colour.a < LEAST_RANK) {
        gl_Position = vec4(0.0, 0.0, 0.0, 1.0);
        return;
    }
    Prop prop = props.at[index];
    const ivec2 corners[6] = {{0, 0}, {1, 0}, {1, 1}, {0, 0}, {1, 1}, {0, 1}};
    ivec2 grid = ivec2(quad % PROP_AROUND, quad / PROP_AROUND % PROP_BANDS) + corners[gl_VertexIndex % 6];
    bool atFrom = grid.y <= PROP_CAP_BANDS;
    float turn = 2.0 * PI * (grid.x % PROP_AROUND) / PROP_AROUND, rise = 0.5 * PI * (grid.y - PROP_CAP_BANDS - (atFrom ? 0 : 1)) / PROP_CAP_BANDS;

    vec3 axis = prop.to.xyz == prop.from.xyz ? vec3(0.0, 1.0, 0.0) : normalize(prop.to.xyz - prop.from.xyz);
    vec3 side = normalize(cross(axis, abs(axis.y) < 0.9 ? vec3(0.0, 1.0, 0.0) : vec3(1.0, 0.0, 0.0)));
    normal = cos(rise) * (cos(turn) * side + sin(turn) * cross(axis, side)) + sin(rise) * axis;
    vec4 end = atFrom ? prop.from : prop.to;
    vec3 position = end.xyz + end.w * normal;
    toEye = thisEye.position - position;
    colour = prop.colour.rgb;
    // Props come after anti-aliasing, so they have no jitter.
    vec4 clip = thisEye.worldToClip * vec4(position, 1.0);
    gl_Position = IN_PICTURE ? clip : toLayerClip(clip, EYE_INDEX, gl_InstanceIndex);
}
