#version 460
#include "include/exposure.glsl"
#include "include/foveation.glsl"

// Blends this frame's jittered samples into the eye's history. A history pixel holds
// light, and in alpha one over its distance.
layout(local_size_x = 8, local_size_y = 8) in;

// So far below zero that a filter which touches a hidden pixel at all comes out negative.
const float HIDDEN_ALPHA = -60000.0;
// The new frame's weight. Resampling blurs a moving history, so it is kept for less long.
const float STILL_WEIGHT = 0.08, MOVING_WEIGHT = 0.16;

uniform sampler2DArray light;
uniform sampler2DArray depth;
uniform sampler2DArray history;
layout(rgba16f) writeonly uniform image2DArray resolved;

// Blending in a compressed range stops one bright sample from owning a pixel. Luma and
// chroma axes fit the box round a neighbourhood's colours better than red, green and blue.
vec3 compress(vec3 c) {
    c /= 1.0 + max(c.r, max(c.g, c.b));
    return vec3(0.25 * (c.r + c.b) + 0.5 * c.g, 0.5 * (c.r - c.b), 0.5 * c.g - 0.25 * (c.r + c.b));
}

vec3 expand(vec3 y) {
    vec3 c = max(vec3(y.x + y.y - y.z, y.x + y.z, y.x - y.y - y.z), 0.0);
    return c / max(1.0 - max(c.r, max(c.g, c.b)), 1.0 / 16384.0);
}

struct Neighbourhood {
    vec3 filtered, low, high;
    float total, nearest;
};

// Looks at the 3x3 shaded samples around this pixel: pixels in the centre, blocks in the periphery.
Neighbourhood look(int side) {
    Neighbourhood n = Neighbourhood(vec3(0.0), vec3(1.0), vec3(-1.0), 0.0, 0.0);
    // Pixels get a narrow filter, to stay sharp, and blocks one that is wide enough to hide their edges.
    float sharpness = side == 1 ? 4.0 : 2.3;
    for (int i = 0; i < 9; i++) {
        vec2 centre = (vec2(thisPixel / side + ivec2(i % 3, i / 3) - 1) + 0.5) * side;
        ivec2 pixel = max(pixelOfBlock(centre, ivec2(side)), 0);
        float d = fetchEye(depth, pixel).r;
        if (d == HIDDEN_DEPTH) continue;
        vec3 colour = compress(fetchEye(light, pixel).rgb);
        vec2 away = (centre + frame.jitter - vec2(thisPixel) - 0.5) / side;
        float weight = exp(-sharpness * dot(away, away));
        n = Neighbourhood(n.filtered + weight * colour, min(n.low, colour), max(n.high, colour),
            n.total + weight, max(n.nearest, d));
    }
    n.filtered /= n.total;
    return n;
}

// Catmull-Rom from five bilinear taps, with the corners left out.
vec4 sampleHistory(vec2 point) {
    vec2 f = fract(point - 0.5), g = 1.0 - f, base = point - f;
    vec2 before = -0.5 * f * g * g, after = -0.5 * f * f * g, inner = 1.0 - before - after;
    vec2 middle = base + f * (0.5 + f * (2.0 - 1.5 * f)) / inner;
    vec3 taps[5] = {
        {middle.x, middle.y, inner.x * inner.y},
        {base.x - 1.0, middle.y, before.x * inner.y}, {base.x + 2.0, middle.y, after.x * inner.y},
        {middle.x, base.y - 1.0, before.y * inner.x}, {middle.x, base.y + 2.0, after.y * inner.x},
    };
    vec4 sum = vec4(0.0);
    float total = 0.0;
    for (int i = 0; i < 5; i++) {
        vec4 tap = sampleEye(history, taps[i].xy, frame.previousSize);
        sum += vec4(tap.rgb * taps[i].z, i == 0 ? tap.a : min(tap.a, 0.0) * abs(taps[i].z));
        total += taps[i].z;
    }
    return vec4(max(sum.rgb / total, 0.0), sum.a);
}

void main() {
    if (!inside(thisPixel, frame.size)) return;
    float d = fetchEye(depth, thisPixel).r;
    if (d == HIDDEN_DEPTH) {
        imageStore(resolved, inEye(thisPixel), vec4(0.0, 0.0, 0.0, HIDDEN_ALPHA));
        return;
    }
    Neighbourhood now = look(blockSide(thisPixel));
    // An edge moves with its nearer side.
    vec3 was = thisEye.toPrevious * vec4(vec2(thisPixel) + 0.5, 1.0, now.nearest);
    vec2 point = was.xy / was.z;
    vec3 colour = now.filtered;
    if (was.z > 0.0 && inside(ivec2(floor(point)), frame.previousSize)) {
        vec4 past = sampleHistory(point);
        // A history nearer than anything here now is of something that has moved away.
        bool sameSurface = past.a > -1e-3 && past.a * was.z * frame.near <= 1.25 * max(now.nearest, d) + 1e-6;
        vec3 slack = 0.1 * (now.high - now.low);
        vec3 kept = clamp(compress(past.rgb * exposure.now.change), now.low - slack, now.high + slack);
        float speed = distance(point * vec2(frame.size) / vec2(frame.previousSize), vec2(thisPixel) + 0.5);
        float weight = max(mix(STILL_WEIGHT, MOVING_WEIGHT, min(speed, 1.0)), 1.0 / (frame.age + 1.0));
        if (sameSurface) colour = mix(kept, colour, weight);
    }
    imageStore(resolved, inEye(thisPixel), vec4(expand(colour), d / frame.near));
}
