// What culling has decided about each part: one word, which lasts to the next frame.
#ifndef VERDICTS_GLSL
#define VERDICTS_GLSL

// The low bits say how far away it is, which orders the draws from front to back.
const uint DISTANCES = 32;
// Some eye may see it, so the next frame draws it first.
const uint SEEN = 1u << 5;
// It was seen last frame, so this one has drawn it already.
const uint DRAWN = 1u << 6;
// The settings have it drawn even if it is not seen.
const uint FORCED = 1u << 7;

#endif
