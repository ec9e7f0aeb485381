// Gives the clusters that were kept their places in a list, in the order of their parts.
#include "parts.glsl"

layout(local_size_x = CHUNK_SIZE) in;

readonly buffer Kept { uint at[]; } kept;
// Where each chunk of parts starts, and then where the last ends.
readonly buffer Tallies { uint at[]; } tallies;

shared uint keptCounts[CHUNK_SIZE];

bool chunkIsEmpty() { return tallies.at[thisWorkgroup] == tallies.at[thisWorkgroup + 1]; }

uint firstPlace(uint bits) {
    keptCounts[gl_LocalInvocationIndex] = bitCount(bits);
    barrier();
    uint place = tallies.at[thisWorkgroup];
    for (uint earlier = 0; earlier < gl_LocalInvocationIndex; earlier++) place += keptCounts[earlier];
    return place;
}
