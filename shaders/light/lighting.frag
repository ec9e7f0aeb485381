#version 460
#include "block.glsl"
#include "deferred.glsl"
#include "fragment.glsl"

void main() {
    light = lightAt(pixelOfBlock(thisPixel, fragmentSize()));
}
