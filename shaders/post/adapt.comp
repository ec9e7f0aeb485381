#version 460
#define WRITES_EXPOSURE
#include "exposure.glsl"
#include "frame.glsl"
#include "histogram.glsl"

layout(local_size_x = GROUP_SIZE) in;

// The meter ignores the darkest and the very brightest of the field, and shows the rest at this level.
const float DARKEST = 0.4, BRIGHTEST = 0.98, KEY = 0.23;
// At night most of the field is meant to be dark, so it looks only at what lamps light, and shows that some stops brighter.
const float NIGHT_DARKEST = 0.9, NIGHT_BRIGHTEST = 0.995, NIGHT_STOPS = 1.5;
// Time constants in seconds: eyes get used to light sooner than to the dark.
const float TO_LIGHT = 0.4, TO_DARK = 1.0;

buffer CurrentExposure { Exposure now; } exposure;

const int RUN = HISTOGRAM_BINS / GROUP_SIZE;
shared float totals[GROUP_SIZE], sums[GROUP_SIZE];

// An eye does not adapt all the way: sunlight still looks brighter than shade. The result is in stops.
float unadapted(float metered) {
    float sun = luminance(frame.sunIlluminance);
    return sun > 0.0 ? clamp(0.35 * (metered - log2(0.03 * sun)), -0.6, 0.5) : 0.0;
}

void main() {
    // Each thread has a run of bins, and the first then adds up the runs.
    uint thread = gl_LocalInvocationIndex;
    float weights[RUN], own = 0.0, total = 0.0, below = 0.0, sum = 0.0;
    for (uint n = 0; n < RUN; n++) {
        weights[n] = float(histogram.at[RUN * thread + n]), own += weights[n];
        histogram.at[RUN * thread + n] = 0;
    }
    totals[thread] = own;
    barrier();
    for (uint other = 0; other < GROUP_SIZE; other++) total += totals[other], below += other < thread ? totals[other] : 0.0;
    float first = mix(DARKEST, NIGHT_DARKEST, frame.night), last = mix(BRIGHTEST, NIGHT_BRIGHTEST, frame.night);
    for (uint n = 0; n < RUN; n++) {
        sum += (RUN * thread + n) * max(min(below + weights[n], last * total) - max(below, first * total), 0.0);
        below += weights[n];
    }
    sums[thread] = sum;
    barrier();
    if (thread != 0) return;
    for (uint other = 1; other < GROUP_SIZE; other++) sum += sums[other];
    float metered = sum / ((last - first) * total) / BINS_PER_STOP + DARKEST_STOP;
    float stops = total > 0.0 ? log2(KEY / exposure.now.scale) - metered + unadapted(metered) + NIGHT_STOPS * frame.night : 0.0;
    if (frame.mostExposure > 0.0) stops = min(stops, log2(frame.mostExposure / exposure.now.scale));
    if (exposure.now.meterings >= FRAMES_TO_OPEN) stops *= 1.0 - exp(-frame.elapsed / (stops < 0.0 ? TO_LIGHT : TO_DARK));
    exposure.now = Exposure(exposure.now.scale * exp2(stops), exp2(stops), exp2(stops), min(exposure.now.meterings + 1, FRAMES_TO_OPEN));
}
