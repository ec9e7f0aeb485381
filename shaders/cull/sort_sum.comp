#version 460
#include "candidates.glsl"

// A workgroup turns one row of tallies into the sums of those before each: an exclusive prefix sum.
const uint THREADS = 128;
layout(local_size_x = THREADS) in;

layout(constant_id = 0) const bool OF_PARTS = false;

buffer Tallies { uint at[]; } tallies;

shared uint totals[THREADS];

void main() {
    uint count = OF_PARTS ? frame.chunkCount : candidateChunks.count, start = gl_WorkGroupID.x * (count + 1);
    uint stretch = (count + THREADS - 1) / THREADS;
    uint thread = gl_LocalInvocationIndex;
    uint first = thread * stretch, end = min(first + stretch, count), sum = 0;
    for (uint chunk = first; chunk < end; chunk++) sum += tallies.at[start + chunk];
    totals[thread] = sum;
    barrier();

    sum = 0;
    for (uint earlier = 0; earlier < thread; earlier++) sum += totals[earlier];
    for (uint chunk = first; chunk < end; chunk++) {
        uint tally = tallies.at[start + chunk];
        tallies.at[start + chunk] = sum;
        sum += tally;
    }
    if (thread == THREADS - 1) tallies.at[start + count] = sum;
}
