// The one exposure of both eyes.
#ifndef EXPOSURE_GLSL
#define EXPOSURE_GLSL

struct Exposure {
    // What luminance is multiplied by as it is drawn, which keeps it within half floats.
    float scale;
    // These bring up to date the light that this frame drew before it was metered, and the history.
    float sinceDrawn, sinceHistory;
    uint meterings;
};

#ifndef WRITES_EXPOSURE
uniform CurrentExposure { Exposure now; } exposure;

// The cap leaves room to add several of these. The floor, a half's smallest
// normal value, lets the meter tell light that is too faint from none at all.
vec3 exposed(vec3 light) { return clamp(light * exposure.now.scale, min(1e20 * light, 1.0 / 16384.0), vec3(8192.0)); }
#endif

#endif
