#version 460
#include "candidates.glsl"

// Strikes from the last frame's list the clusters of a level of detail that is no longer the right one.
layout(local_size_x = CHUNK_SIZE) in;

readonly buffer Places { uvec2 at[]; } places;
writeonly buffer Draws { Draw at[]; } draws;
writeonly buffer Visibility { uint at[]; } visibility;

void main() {
    if (thisChunk >= candidateChunks.count) return;
    Candidate candidate = candidates.at[thisCandidate];
    if (candidate.drawn.instance == PADDING || isChosen(choices.at[candidate.choice], instances.at[candidate.drawn.instance].toWorld)) return;
    for (int region = 0; region < views.regionCount; region++) {
        uint place = places.at[thisCandidate][region];
        if (place != PADDING) draws.at[place].indexCount = 0;
    }
    visibility.at[candidate.word] = 0;
}
