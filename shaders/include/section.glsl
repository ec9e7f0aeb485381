// The level plane above which a scene that is cut open has no surfaces. Any other scene's pipelines have none of this.
#ifndef SECTION_GLSL
#define SECTION_GLSL

#include "frame.glsl"

layout(constant_id = 70) const bool SECTION = false;

bool isCutAway(vec3 position) { return SECTION && position.y > frame.sectionHeight; }

// Narrows the stretch of a ray to that which is below the plane. It is empty if its ends cross.
void keepBelowSection(vec3 origin, vec3 direction, inout float from, inout float reach) {
    if (!SECTION) return;
    float rise = frame.sectionHeight - origin.y;
    if (direction.y > 0.0) reach = min(reach, rise / direction.y);
    else if (rise < 0.0) from = direction.y < 0.0 ? rise / direction.y : NEVER;
}

// Whether a point that was found from depth, so far from an eye, is on a cap.
bool isOnCap(vec3 position, vec3 normal, float away) {
    return SECTION && normal.y > 0.999 && position.y > frame.sectionHeight - 1e-3 * away;
}

#endif
