#version 460
#include "eye.glsl"

// Covers what no region shows, from the vertex's number alone: in the wide view's instance, quads from the
// inset's centre to within it; in the inset's, quads around its rim; and in a third, the gaps between the regions.

vec4 atPixel(vec2 layerPoint) { return vec4(2.0 * layerPoint / vec2(views.size) - 1.0, HIDDEN_DEPTH, 1.0); }

void main() {
    const ivec2 corners[6] = {{0, 0}, {1, 0}, {1, 1}, {0, 0}, {1, 1}, {0, 1}};
    ivec2 corner = corners[gl_VertexIndex % 6];
    int quad = gl_VertexIndex / 6, region = gl_InstanceIndex;
    ivec4 wide = views.regions[WIDE], inset = views.regions[INSET];
    if (region == REGIONS) {
        ivec4 gaps[GAPS] = {{0, wide.w, wide.z, views.size.y}, {wide.z, 0, inset.x, views.size.y}, ivec4(inset.xw, views.size)};
        ivec4 gap = gaps[quad];
        gl_Position = atPixel(mix(vec2(gap.xy), vec2(gap.zw), vec2(corner)));
        return;
    }
    vec2 radii = 1.0 / views.inverseInsetRadii;
    vec2 inner = region == WIDE ? vec2(0.0) : radii * INSET_RIM + INSET_MARGIN;
    vec2 outer = region == WIDE ? max(radii - WIDE_SCALE * INSET_MARGIN, 0.0) : vec2(2.0 * length(vec2(inset.zw - inset.xy)));
    float turn = 2.0 * PI * ((quad + corner.x) % INSET_SIDES) / INSET_SIDES;
    vec2 point = thisEye.insetCentre + vec2(cos(turn), sin(turn)) * (corner.y == 0 ? inner : outer);
    gl_Position = atPixel(toLayer(toPicture(point, INSET), region));
}
