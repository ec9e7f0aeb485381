#version 460
#include "exposure.glsl"
#include "foveation.glsl"

// Blends this frame's jittered samples into the eye's history. A history pixel holds
// light, and in alpha one over its distance, blended alike so that it tells whose light that is.
layout(local_size_x = GROUP_SIDE, local_size_y = GROUP_SIDE) in;

layout(constant_id = 0) const bool HAS_MOTION = false;
layout(constant_id = 1) const bool HAS_MIRRORS = false;
layout(constant_id = 2) const bool HAS_VEILS = false;

// So far below zero that a filter which touches a hidden pixel at all comes out negative.
const float HIDDEN_ALPHA = -60000.0;
// The new frame's weight. Resampling blurs a moving history, so it is kept for less long.
const float STILL_WEIGHT = 0.08, MOVING_WEIGHT = 0.2;
// A history from the wide view is too soft to keep for long.
const float SHARPENING_WEIGHT = 0.5;
// Blocks and the wide view have fewer samples, and flicker shows most in the periphery.
const vec2 COARSE_SHARE = vec2(0.5, 0.7);
// A history that is nearer than the present by this share is dropped whole.
const float DEPARTED = 0.07;
// The depth of the history filter's negative lobes. Catmull-Rom's 0.5 lets a moving picture go soft.
const float LOBE = 0.62;

uniform sampler2DArray light;
uniform sampler2DArray depth;
uniform sampler2DArray history;
uniform sampler2DArray motion;
uniform sampler2DArray imageDepth;
uniform sampler2DArray veils;
uniform sampler2DArray previousVeils;
layout(rgba16f) writeonly uniform image2DArray resolved;

// Blending in a compressed range stops one bright sample from owning a pixel.
vec3 compress(vec3 c) { return c / (1.0 + brightest(c)); }
vec3 expand(vec3 c) { return c / max(1.0 - brightest(c), 1.0 / 16384.0); }

// YCoCg's axes fit the box round a neighbourhood's colours better than red, green and blue.
vec3 toLumaChroma(vec3 c) { return vec3(0.25 * (c.r + c.b) + 0.5 * c.g, 0.5 * (c.r - c.b), 0.5 * c.g - 0.25 * (c.r + c.b)); }
vec3 toRGB(vec3 y) { return max(vec3(y.x + y.y - y.z, y.x + y.z, y.x - y.y - y.z), 0.0); }

// Colours as luma and chroma, with depth in alpha.
struct Neighbourhood {
    vec4 filtered, low, high;
    float total;
    bool touchesMask;
    ivec2 nearest;
};

// Looks at the 3x3 shaded samples around this pixel: pixels in the centre, blocks in the periphery.
Neighbourhood look(int side) {
    Neighbourhood n = Neighbourhood(vec4(0.0), vec4(1.0), vec4(-1.0), 0.0, false, thisPixel);
    // Pixels get a narrow filter, to stay sharp, and blocks one that is wide enough to hide their edges.
    float sharpness = side == 1 ? 5.0 : 3.5;
    ivec2 middle = pixelOfBlock(thisPixel, ivec2(side));
    vec2 toMiddle = (vec2(middle - thisPixel) + views.jitter) / side;
    for (int i = 0; i < 9; i++) {
        ivec2 next = ivec2(i % 3, i / 3) - 1, pixel = clamp(middle + next * side, ivec2(0), views.size - 1);
        float d = fetchEye(depth, pixel).r;
        if (d == HIDDEN_DEPTH) {
            n.touchesMask = true;
            continue;
        }
        vec4 value = vec4(toLumaChroma(compress(fetchEye(light, pixel).rgb)), d);
        vec2 away = toMiddle + vec2(next);
        float weight = exp(-sharpness * dot(away, away));
        n = Neighbourhood(n.filtered + weight * value, min(n.low, value), max(n.high, value), n.total + weight, n.touchesMask, d > n.high.a ? pixel : n.nearest);
    }
    n.filtered /= max(n.total, 1e-20);
    return n;
}

// Keys' cubic from five bilinear taps, with the corners left out.
vec4 sampleHistory(vec2 point) {
    vec2 f = fract(point - 0.5), g = 1.0 - f, base = point - f;
    vec2 before = -LOBE * f * g * g, after = -LOBE * f * f * g, inner = 1.0 - before - after;
    vec2 middle = base + (f * f * (3.0 - 2.0 * f) - before) / inner;
    vec3 taps[5] = {
        {middle.x, middle.y, inner.x * inner.y},
        {base.x - 1.0, middle.y, before.x * inner.y}, {base.x + 2.0, middle.y, after.x * inner.y},
        {middle.x, base.y - 1.0, before.y * inner.x}, {middle.x, base.y + 2.0, after.y * inner.x},
    };
    vec4 sum = vec4(0.0);
    float total = 0.0;
    for (int i = 0; i < 5; i++) {
        vec4 tap = sampleEye(history, taps[i].xy, views.previousSize);
        sum += vec4(tap.rgb * taps[i].z, i == 0 ? tap.a : min(tap.a, 0.0) * abs(taps[i].z));
        total += taps[i].z;
    }
    return vec4(max(sum.rgb / total, 0.0), sum.a);
}

// The share of this frame in the blend. Speed is in pixels, and the ratio is of the surface's distances then and now.
float newWeight(int side, float speed, float ratio) {
    vec2 weights = vec2(STILL_WEIGHT, MOVING_WEIGHT) * (side * scaleOf(regionAt(thisPixel.x)) == 1.0 ? vec2(1.0) : COARSE_SHARE);
    float weight = mix(weights.x, weights.y, min(speed, 1.0));
    // A history from much nearer or farther, as before a teleport, has the wrong detail.
    return max(weight, max(3.0 * abs(ratio - 1.0), 1.0 / (views.age + 1.0)));
}

// Where a point of the picture of a frame ago is in the history. What has crossed from one region to the other brings its history along.
vec2 inHistory(vec2 point, out int region) {
    region = regionWith(fromPreviousInsetCentre(point), regionAt(thisPixel.x));
    return toLayer(point, region, thisEye.previousToInset);
}

float mismatch(vec2 source, Neighbourhood now) {
    return distance(toLumaChroma(compress(sampleEye(history, source, views.previousSize).rgb * exposure.now.sinceHistory)), now.filtered.rgb);
}

// A veil is a BLEND surface too faint to give the pixel its depth, so the pixel shows two motions. Where they part, this
// takes the veil's if that finds the likelier history. Otherwise it gives the share of the history that the veil has spoilt.
float followVeil(inout vec2 point, vec2 centre, Neighbourhood now) {
    const float TOGETHER = 0.1, PLAIN = 0.01, SPOILS = 6.0;
    int region;
    vec2 source = inHistory(point, region);
    float before = sampleEye(previousVeils, source, views.previousSize).z, own = fetchEye(veils, thisPixel).z;
    if (views.age == 0 || before + own == 0.0) return 0.0;
    vec3 strongest = vec3(0.0);
    float weakest = NEVER;
    for (int i = 0; i < 9; i++) {
        vec3 veil = fetchEye(veils, clamp(thisPixel + ivec2(i % 3, i / 3) - 1, ivec2(0), views.size - 1)).xyz;
        weakest = min(weakest, veil.z);
        if (veil.z > strongest.z) strongest = veil;
    }
    vec2 ofVeil = centre + strongest.xy / max(strongest.z, 1e-6);
    if (strongest.z > 0.0 && distance(ofVeil, point) < TOGETHER) return 0.0;
    float spoilt = SPOILS * abs(before - own);
    if (strongest.z - weakest < PLAIN && spoilt < PLAIN || strongest.z == 0.0 || mismatch(inHistory(ofVeil, region), now) >= mismatch(source, now)) return spoilt;
    point = ofVeil;
    return 0.0;
}

vec4 blendedWithHistory(Neighbourhood now, int side) {
    // An edge moves with its nearer side.
    vec2 centre = toPicture(vec2(thisPixel) + 0.5);
    // What a mirror shows moves as its image does.
    float d = HAS_MIRRORS ? now.high.a * fetchEye(imageDepth, now.nearest / 2).r : now.high.a;
    vec3 was = thisEye.toPrevious * vec4(centre, 1.0, d);
    if (HAS_MOTION) was += fetchEye(motion, now.nearest).xyz;
    vec2 point = was.xy / was.z;
    float spoilt = HAS_VEILS && was.z > 0.0 ? followVeil(point, centre, now) : 0.0;
    // A mask that has moved may have covered what the history shows. In the wide view, a rim with no history would be broad enough to shimmer.
    int own = regionAt(thisPixel.x);
    if (now.touchesMask && scaleOf(own) == 1.0 || was.z <= 0.0 || !inside(ivec2(floor(point)), views.previousPictureSize)) return now.filtered;
    int region;
    vec2 source = inHistory(point, region);
    vec4 past = sampleHistory(source);
    if (past.a < -1e-3) return now.filtered;

    past = vec4(toLumaChroma(compress(past.rgb * exposure.now.sinceHistory)), past.a * was.z * views.near);
    vec4 slack = vec4(0.1 * (now.high.rgb - now.low.rgb), 0.0);
    vec4 kept = clamp(past, now.low - slack, now.high + slack);
    // A history nearer than anything here now is of something that has moved away.
    float departed = (past.a - kept.a) / (DEPARTED * kept.a + 1e-7);
    float speed = distance(point * vec2(views.pictureSize) / vec2(views.previousPictureSize), centre) / scaleOf(own);
    // A display's inset moves by parts of a pixel, which blurs as any movement does.
    if (views.apart) speed = distance(source, vec2(thisPixel) + 0.5);
    float weight = max(newWeight(side, speed, was.z), own == INSET && region == WIDE ? SHARPENING_WEIGHT : 0.0);
    if (HAS_VEILS) weight = max(weight, spoilt);
    return mix(kept, now.filtered, min(max(weight, departed), 1.0));
}

void main() {
    if (!inside(thisPixel, views.size)) return;
    if (fetchEye(depth, thisPixel).r == HIDDEN_DEPTH) {
        imageStore(resolved, inEye(thisPixel), vec4(0.0, 0.0, 0.0, HIDDEN_ALPHA));
        return;
    }
    int side = blockSide(thisPixel);
    vec4 blend = blendedWithHistory(look(side), side);
    imageStore(resolved, inEye(thisPixel), vec4(expand(toRGB(blend.rgb)), blend.a / views.near));
}
