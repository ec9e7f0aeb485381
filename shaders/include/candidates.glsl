// The cluster instances whose parts may be seen, at the right level of detail. Only these are tested and sorted.
#ifndef CANDIDATES_GLSL
#define CANDIDATES_GLSL

#include "parts.glsl"

#ifndef CANDIDATE_ACCESS
#define CANDIDATE_ACCESS readonly
#endif

struct Candidate {
    ClusterInstance drawn;
    uint choice, word; // the last of visibility
};

CANDIDATE_ACCESS buffer Candidates { Candidate at[]; } candidates;
CANDIDATE_ACCESS buffer CandidateChunks {
    uvec3 dispatch; // VkDispatchIndirectCommand, for a workgroup to each
    uint count;
    Chunk at[];
} candidateChunks;

#define thisChunk thisWorkgroup
#define thisCandidate (thisChunk * CHUNK_SIZE + gl_LocalInvocationID.x)

#endif
