// A fragment's motion vector: what the surface's own movement adds to the eye's toPrevious.
#ifndef MOTION_GLSL
#define MOTION_GLSL

layout(location = 8) in vec3 shift;

vec4 fragmentMotion() { return vec4(clamp(shift * gl_FragCoord.w, -30000.0, 30000.0), 1.0); }

#endif
