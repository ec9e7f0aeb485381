// What culling has decided about each cluster instance: one word, which lasts for as long as it is a candidate.
#ifndef VISIBILITY_GLSL
#define VISIBILITY_GLSL

// The low bits hold its step of distance, which orders the draws from front to back. Sets of regions follow, from these bits:
// some eye may see it there, so the next frame draws it first;
const uint SEEN = 5;
// it was seen last frame, so this one has drawn it already;
const uint DRAWN = SEEN + REGIONS;
// its box may be seen;
const uint BOX_SEEN = DRAWN + REGIONS;
// a triangle that was withheld from that draw may be seen.
const uint REVEALED = BOX_SEEN + REGIONS;
// If it has been drawn, the rest is its number among last frame's candidates, for withheld.glsl.
const uint FORMER = REVEALED + REGIONS;

uint regionsIn(uint flags, uint set) { return flags >> set & (1u << REGIONS) - 1; }

#endif
