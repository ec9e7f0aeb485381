#version 460
#include "exposure.glsl"
#include "filmic.glsl"
#include "unlit.glsl"

layout(local_size_x = GROUP_SIDE, local_size_y = GROUP_SIDE) in;

layout(constant_id = 0) const bool BLOOM = false;
layout(constant_id = 1) const bool SHARPENS = false;
// The share of all light that the lens and the eye scatter.
const float SCATTERED = 0.04;

uniform sampler2DArray light;
uniform sampler2DArray picture;
uniform sampler2DArray bloom;
uniform sampler2DArray depth;
layout(rgba16f) writeonly uniform image2DArray regions;

// Where this pixel is in the picture.
#define thisPoint toPicture(vec2(thisPixel) + 0.5)

// Noise of one step of the 8-bit sRGB target, whose steps are about even in the square root. Black stays black.
vec3 dithered(vec3 root) {
    return root + (evenNoise(thisPoint / pixelSize(regionAt(thisPixel.x))) - 0.5) * min(vec3(1.1 / 255.0), root);
}

// Moving without one's legs is sickening mostly through the edges of the view, so they go dark.
// The ring is at an angle from the head's direction, which makes it one ring to both eyes.
float comfort() {
    float angle = acos(min(dot(normalize(rayThroughPicture(thisPoint)), views.ahead), 1.0));
    float clear = radians(mix(70.0, 15.0, sqrt(min(frame.vignette, 1.0))));
    float left = min(2.0 - frame.vignette, 1.0);
    return left * left * (1.0 - min(8.0 * frame.vignette, 1.0) * smoothstep(clear, clear + radians(15.0), angle));
}

vec3 toneMapped(vec3 seen) {
    vec2 place = min(thisPoint * views.pixelToReduced, views.lastReduced);
    if (BLOOM) seen = mix(seen, sampleEyeAt(bloom, place).rgb, SCATTERED);
    return filmic(seen * exposure.now.sinceDrawn);
}

// Parts the anti-aliased colour as this frame's sample is parted, and tone maps the lit share alone.
vec3 withUnlit(vec3 own) {
    vec4 part = litPartAt(thisPixel);
    if (part.a == 0.0) return own;
    vec3 whole = fetchEye(light, thisPixel).rgb;
    vec3 ownLit = own * mix(vec3(part.a), min(part.rgb / whole, 1.0), greaterThan(whole, vec3(0.0)));
    return own - ownLit + part.a * toneMapped(ownLit / part.a);
}

// About as the display will encode it.
vec3 toPerceived(vec3 light) { return sqrt(light / (0.5 + light)); }

// Enlarging the wide view softens it, and this much of the opposite beforehand leaves the least error.
// It stays near the range of its neighbours, so that an edge gets no halo.
vec3 sharpened(vec3 light) {
    const float STRENGTH = 0.25, OVERSHOOT = 0.3;
    // No tone curve would soften an unlit colour's overshoot.
    float overshoot = HAS_UNLIT ? 0.0 : OVERSHOOT;
    vec3 own = toPerceived(light), low = own, high = own, excess = vec3(0.0);
    for (int i = 0; i < 4; i++) {
        ivec2 pixel = clamp(thisPixel + (i < 2 ? ivec2(2 * i - 1, 0) : ivec2(0, 2 * i - 5)), ivec2(0), views.size - 1);
        vec3 other = fetchEye(depth, pixel).r == HIDDEN_DEPTH ? own : toPerceived(fetchEye(picture, pixel).rgb);
        low = min(low, other), high = max(high, other), excess += own - other;
    }
    vec3 slack = overshoot * (high - low), sharp = clamp(own + STRENGTH * excess, max(low - slack, 0.0), min(high + slack, 0.5 + 0.5 * high));
    return 0.5 * sharp * sharp / max(1.0 - sharp * sharp, 1e-6);
}

void main() {
    if (!inside(thisPixel, views.size)) return;
    if (fetchEye(depth, thisPixel).r == HIDDEN_DEPTH) {
        imageStore(regions, inEye(thisPixel), vec4(0.0));
        return;
    }
    vec3 own = fetchEye(picture, thisPixel).rgb;
    if (SHARPENS && scaleOf(regionAt(thisPixel.x)) > 1.0) own = sharpened(own);
    vec3 shown = HAS_UNLIT ? withUnlit(own) : toneMapped(own);
    if (frame.vignette > 0.0) shown *= comfort();
    imageStore(regions, inEye(thisPixel), vec4(dithered(sqrt(max(shown, 0.0))), 1.0));
}
