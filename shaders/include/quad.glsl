// The four fragments of a quad, working together. All four must call these.
#ifndef QUAD_GLSL
#define QUAD_GLSL

#extension GL_EXT_demote_to_helper_invocation : require
#extension GL_KHR_shader_subgroup_quad : require

#define placeInQuad (gl_SubgroupInvocationID & 3u)

// Gives all four the vectors of the first that is drawn. The others may lie far off their triangle.
mat3 fromFirstDrawn(mat3 own) {
    uint rank = placeInQuad + (helperInvocationEXT() ? 4 : 0), other = subgroupQuadSwapHorizontal(rank);
    for (int i = 0; i < 3; i++) own[i] = mix(own[i], subgroupQuadSwapHorizontal(own[i]), bvec3(other < rank));
    rank = min(rank, other), other = subgroupQuadSwapVertical(rank);
    for (int i = 0; i < 3; i++) own[i] = mix(own[i], subgroupQuadSwapVertical(own[i]), bvec3(other < rank));
    return own;
}

vec4 quadSum(vec4 own) {
    own += subgroupQuadSwapHorizontal(own);
    return own + subgroupQuadSwapVertical(own);
}

#endif
