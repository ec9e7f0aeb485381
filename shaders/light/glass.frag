#version 460
#extension GL_EXT_demote_to_helper_invocation : require
#include "filmic.glsl"
#include "forward.glsl"
#include "glass.glsl"

// Draws one layer of glass over a picture of all that is behind it.
layout(constant_id = 15) const bool HAS_UNLIT = false;

// They have mipmaps, and are weighted by the first's alpha, which is zero where hidden. The second has the lit part.
uniform sampler2DArray backdrop;
uniform sampler2DArray litBackdrop;

struct Behind {
    vec4 whole, lit;
};

vec2 inPixels(vec3 fromEye) {
    vec4 clip = thisEye.worldToClip * vec4(fromEye, 0.0);
    return 0.5 * vec2(views.pictureSize) * clip.xy / max(clip.w, views.near);
}

// Where in the picture a ray leaves a volume. It goes straight if something solid in front hides that place.
vec2 exitPoint(Passage passage, float ior) {
    vec2 entry = toPicture(gl_FragCoord.xy);
    vec3 path = refract(normalize(passage.fromEye), passage.normal, 1.0 / max(ior, 1.0)) * passage.metres;
    vec2 exit = clamp(entry + inPixels(passage.fromEye + path) - inPixels(passage.fromEye), vec2(0.5), vec2(views.pictureSize) - 0.5);
    vec2 inLayer = toLayer(exit, regionWith(fromInsetCentre(exit), regionAt(gl_FragCoord.x)));
    uvec4 around = textureGather(glassLayer, vec3(min(inLayer, vec2(views.size) - FILTER_INSET) * views.layerToUV, EYE_INDEX));
    for (int i = 0; i < 4; i++)
        if (faceOf(around[i]) == SOLID_FACE && around[i] > glassKey()) return entry;
    return exit;
}

// Scatter is the blur's width, in the picture's pixels.
Behind behindAt(vec2 picturePoint, float scatter) {
    // A wide blur must see past the inset's edge, and not past the wide view's into the inset.
    bool leavesInset = scatter > INSET_MARGIN * pixelSize(INSET).x || VOLUME && regionWith(fromInsetCentre(picturePoint), INSET) == WIDE;
    int region = leavesInset ? WIDE : regionAt(gl_FragCoord.x);
    float width = max(scatter / pixelSize(region).x, 1.0), level = log2(width);
    vec2 point = toLayer(picturePoint, region);
    if (region == WIDE) point.x = min(point.x, views.regions[INSET].x - 2.0 * width);
    vec3 at = vec3(point * views.layerToUV, EYE_INDEX);
    vec4 whole = textureLod(backdrop, at, level);
    float visible = max(whole.a, 1e-4);
    return Behind(whole / visible, HAS_UNLIT ? textureLod(litBackdrop, at, level) / visible : vec4(0.0));
}

// A thin wall bends no ray, but a rough one scatters them.
Behind seenThrough(Passage passage) {
    float scatter = 0.3 * passage.roughness * passage.roughness / length(thisEye.pixelToRay[0]);
    if (!VOLUME) return behindAt(toPicture(gl_FragCoord.xy), scatter);
    float ior = thisMaterial.ior, halfSpread = (ior - 1.0) * 0.025 * thisMaterial.dispersion, bending = min(2.0 * ior - 2.0, 1.0);
    scatter *= bending * bending;
    Behind seen = behindAt(exitPoint(passage, ior), scatter);
    if (halfSpread == 0.0) return seen;
    Behind red = behindAt(exitPoint(passage, ior - halfSpread), scatter), blue = behindAt(exitPoint(passage, ior + halfSpread), scatter);
    return Behind(vec4(red.whole.r, seen.whole.g, blue.whole.b, seen.whole.a), vec4(red.lit.r, seen.lit.g, blue.lit.b, seen.lit.a));
}

void main() {
    bool shown = glassKey() == layerHere();
    if (!shown) demote;
    vec4 colour = materialBaseColour();
    Passage passage = shadeForward(colour.rgb, shown);
    if (!shown) return;
    Behind behind = seenThrough(passage);
    if (HAS_UNLIT) {
        litPart += vec4(passage.through * behind.lit.rgb, -min(brightest(passage.through), 1.0) * (behind.whole.a - behind.lit.a));
        // The lit share of the pixel is too small to show a highlight, whose rest joins the unlit colour.
        light.rgb += max(filmic(light.rgb) - litPart.a, 0.0);
    }
    light.rgb += passage.through * behind.whole.rgb;
    if (BLENDS) light = mix(fetchEye(backdrop, thisPixel), light, coverage(colour.a));
    if (BLENDS && HAS_UNLIT) litPart = mix(fetchEye(litBackdrop, thisPixel), litPart, coverage(colour.a));
}
