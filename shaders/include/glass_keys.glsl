// Depth peeling parts glass into layers. Each is an image of keys: at a pixel, of the nearest surface,
// the second or the third, where the solid one stands in for glass that is missing.
#ifndef GLASS_KEYS_GLSL
#define GLASS_KEYS_GLSL

// A volume's back counts only where it is the nearest, as elsewhere its front has stood for all of it.
const uint SOLID_FACE = 0, VOLUME_BACK = 1, GLASS_FACE = 2, BLENDED_FACE = 3;

// Nearer surfaces have greater keys. Depth is below 2, so its top two bits are free.
uint layerKey(float depth, uint face) { return floatBitsToUint(depth) << 2 | face; }

uint faceOf(uint key) { return key & 3u; }

#endif
