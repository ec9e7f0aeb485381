#version 460
#include "eye.glsl"

// Copies the light, and blanks what is hidden or not in use. Where a region is masked, the other stands in.
layout(local_size_x = GROUP_SIDE, local_size_y = GROUP_SIDE) in;

// Alpha, which is the lit share, is kept, and unlit pixels are blanked too.
layout(constant_id = 0) const bool ONLY_LIT = false;

uniform sampler2DArray light;
uniform sampler2DArray depth;
layout(rgba16f) writeonly uniform image2DArray backdrop;

void main() {
    if (!inside(thisPixel, imageSize(backdrop).xy)) return;
    int region = regionAt(thisPixel.x);
    bool visible = inside(thisPixel, views.regions[region].zw);
    ivec2 pixel = thisPixel;
    vec2 point = toPicture(vec2(pixel) + 0.5);
    if (visible && fetchEye(depth, pixel).r == HIDDEN_DEPTH && inside(ivec2(point), views.pictureSize)) pixel = layerPixelOf(point, region);
    visible = visible && fetchEye(depth, pixel).r != HIDDEN_DEPTH;
    vec4 texel = fetchEye(light, pixel);
    if (!ONLY_LIT) texel.a = 1.0;
    imageStore(backdrop, inEye(thisPixel), visible && texel.a > 0.0 ? texel : vec4(0.0));
}
