// Workgroups over a list are dispatched in rows, and numbered along them.
#ifndef WORKGROUP_GLSL
#define WORKGROUP_GLSL

#define thisWorkgroup (gl_WorkGroupID.y * gl_NumWorkGroups.x + gl_WorkGroupID.x)

#endif
