// What every pipeline that draws meshes is told of them. Only scenes that have a feature pay for it.
#ifndef SCENE_FEATURES_GLSL
#define SCENE_FEATURES_GLSL

layout(constant_id = 0) const bool HAS_EXTRAS = false; // vertex colours, or a second UV set
layout(constant_id = 14) const bool HAS_MAPPINGS = false; // textures that have a transform, or use that set
layout(constant_id = 30) const bool POINTS = false;
layout(constant_id = 31) const bool HAS_TEXTURES = true; // or anisotropy: without either, a vertex needs neither UVs nor a tangent

#endif
