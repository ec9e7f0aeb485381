#version 460
#include "face.glsl"

// SSAO at half size. The rays are set out in world space around the surface's
// own normal, so both eyes ask the same question about a point. Each pixel of a 4x4
// pattern takes a sixteenth of them, and ao_blur.comp adds the sixteen up.
layout(local_size_x = GROUP_SIDE, local_size_y = GROUP_SIDE) in;

const float REACH = 1.2; // metres

// Surfels see all but what is within about a cell.
layout(constant_id = 0) const bool BOUNCES = false;
const int RAYS = BOUNCES ? 3 : 4, STEPS = 4;

// Openness, and one over distance.
layout(rg16f) writeonly uniform image2DArray noisy;

// How far the surface on screen lies in front of a point on a ray.
float lead(vec4 clip) {
    int own = regionAt(2 * thisPixel.x);
    vec2 point = (0.5 + 0.5 * clip.xy / clip.w) * vec2(views.pictureSize) - views.jitter * pixelSize(own);
    float d = inside(ivec2(floor(point)), views.pictureSize) ? surfaceDepth(layerPixelOf(point, own)) : SKY_DEPTH;
    return clip.w - linearDepth(max(d, 1e-12));
}

float blocked(vec4 start, vec4 ray, float reach, float phase) {
    float most = 0.0, open = 0.0;
    bool behind = false;
    for (int i = 0; i < STEPS; i++) {
        float along = (i + phase) / STEPS;
        along *= along; // creases matter most
        float ahead = lead(start + along * ray), reached = along;
        // A ceiling seen at a slant is far ahead of a ray that has only just passed it, so find where it did.
        for (int halving = 0; halving < 3 && ahead > 0.0 && !behind; halving++) {
            float middle = 0.5 * (open + along), there = lead(start + middle * ray);
            if (there > 0.0) along = middle, ahead = there;
            else open = middle;
        }
        // Only fronts are known. One that is far ahead of the ray is taken to be too thin to stop it.
        if (ahead > 0.0) most = max(most, (1.0 - smoothstep(0.25, 0.5, ahead / reach / (0.3 + along))) * (1.0 - along * along));
        open = reached, behind = ahead > 0.0;
    }
    return most;
}

float openness(ivec2 pixel, float d) {
    vec3 ray = rayThrough(vec2(pixel) + 0.5), offset = ray * linearDepth(d);
    vec3 normal = faceNormal(pixel, d, ray);
    float reach = min(min(REACH, BOUNCES ? 1.5 * frame.surfels.cell : frame.sceneSpan / 8.0), 0.5 * linearDepth(d));
    mat3 hemisphere = frameAround(normal) * reach;
    // Rays start a pixel's width above the surface, clear of its steps in depth.
    float pixelWidth = pixelAngle(pixel) * linearDepth(d);
    vec4 start = thisEye.worldToClip * vec4(thisEye.position + offset + normal * pixelWidth, 1.0);

    int place = (thisPixel.x & 3) + 4 * (thisPixel.y & 3);
    float sum = 0.0;
    for (int i = 0; i < RAYS; i++) {
        float n = 16 * i + place, spread = 0.95 * (n + 0.5) / (16 * RAYS), turn = n * 2.39996323 + 2.0 * PI * views.jitter.x;
        vec3 direction = hemisphere * vec3(sqrt(spread) * vec2(cos(turn), sin(turn)), sqrt(1.0 - spread));
        sum += blocked(start, thisEye.worldToClip * vec4(direction, 0.0), reach, 0.2 + 0.8 * fract(n * 0.75487767 + views.jitter.y));
    }
    return 1.0 - sum / RAYS;
}

void main() {
    if (!inside(thisPixel, reducedSize(2))) return;
    float d = surfaceDepth(2 * thisPixel);
    imageStore(noisy, inEye(thisPixel), vec4(d == SKY_DEPTH ? 1.0 : openness(2 * thisPixel, d), d / views.near, 0.0, 0.0));
}
