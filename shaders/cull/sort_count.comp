#version 460
#include "sorting.glsl"

layout(local_size_x = CHUNK_SIZE) in;

writeonly buffer Tallies { uint at[]; } tallies;

void main() {
    if (thisChunk >= candidateChunks.count) return;
    findMembers(flagsOf(candidates.at[thisCandidate]));
    tallies.at[tallyIndex(gl_LocalInvocationIndex, thisChunk)] = countOf(members[gl_LocalInvocationIndex]);
}
