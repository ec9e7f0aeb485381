// Lights a mesh's fragment where it is drawn, with all of its material. The
// G-buffer holds the common material alone, and nothing that can be seen through.
#ifndef FORWARD_GLSL
#define FORWARD_GLSL

#include "ambient_images.glsl"
#include "filmic.glsl"
#include "material.glsl"
#include "shade.glsl"
#include "surfels.glsl"

layout(constant_id = 19) const bool BOUNCES = false;
layout(constant_id = 6) const bool IN_GBUFFER = false;
layout(constant_id = 7) const bool SPECULAR_OR_CLEARCOAT = false;
layout(constant_id = 8) const bool UNLIT = false;
layout(constant_id = 9) const bool TRANSMITS = false;
layout(constant_id = 13) const bool CUTOUT = false;
layout(constant_id = 15) const bool HAS_UNLIT = false;

// The solid scene's light, with mipmaps, weighted by alpha, which is zero where hidden. The second has its lit part.
uniform sampler2DArray backdrop;
uniform sampler2DArray litBackdrop;

// As unlit.glsl describes them.
layout(location = 0) out vec4 light;
layout(location = 1) out vec4 litPart;

float schlick(float f0, float cosine) { return mix(f0, 1.0, pow(max(1.0 - abs(cosine), 0.0), 5.0)); }

// Adds what a thin wall lets through from behind it. It bends no ray, but a rough one scatters them.
void transmit(Surface s, vec3 toEye, float uncovered) {
    float reflects = s.specularWeight * schlick(brightest(s.f0), dot(s.normal, toEye));
    vec3 through = s.baseColour * (uncovered * (1.0 - reflects) * (1.0 - s.metallic) * s.transmission);
    float scatter = 0.3 * s.roughness * s.roughness / length(thisEye.pixelToRay[0]); // in the picture's pixels
    // A wide blur must see past the inset's edge, and not past the wide view's into the inset.
    int region = scatter > INSET_MARGIN * pixelSize(INSET).x ? WIDE : regionAt(gl_FragCoord.x);
    float width = max(scatter / pixelSize(region).x, 1.0), level = log2(width);
    vec2 point = toLayer(toPicture(gl_FragCoord.xy), region);
    if (region == WIDE) point.x = min(point.x, views.regions[INSET].x - 2.0 * width);
    vec3 at = vec3(point * views.layerToUV, EYE_INDEX);
    vec4 behind = textureLod(backdrop, at, level);
    float visible = max(behind.a, 1e-4);
    if (HAS_UNLIT) {
        vec4 litBehind = textureLod(litBackdrop, at, level);
        float unlitShare = min(brightest(through), 1.0) * (behind.a - litBehind.a) / visible;
        litPart += vec4(through * litBehind.rgb / visible, -unlitShare);
        // The lit share of the pixel is too small to show a highlight, whose rest joins the unlit colour.
        light.rgb += max(filmic(light.rgb) - litPart.a, 0.0);
    }
    light.rgb += through * behind.rgb / visible;
}

// The ambient light of one layer of the material, which is known already if that layer is the one in the G-buffer.
Ambient ambientOf(Surface layer, vec3 toEye, ivec2 pixel, bool known, bool gathered, vec4 bounced) {
    if (known) return ambientAt(pixel, layer, toEye);
    Ambient ambient = skyAmbient(layer.normal, toEye, layer.roughness);
    if (gathered) ambient = bouncedAmbient(ambient, bounced);
    float open = AMBIENT_OCCLUSION && IN_GBUFFER ? fetchEye(ambientOcclusion, pixel).r : 1.0;
    return Ambient(ambient.diffuse * open, ambient.specular * open);
}

// Fills the outputs with the fragment's light, exposed, or with its colour if it is unlit.
void shadeForward(vec3 baseColour) {
    if (UNLIT) {
        light = vec4(baseColour, 0.0);
        litPart = vec4(0.0);
        return;
    }
    Surface s = materialSurface(baseColour);
    Surface coat = clearcoatSurface();
    float clearcoat = SPECULAR_OR_CLEARCOAT ? materialClearcoat() : 0.0;
    if (SPECULAR_OR_CLEARCOAT) s = withReflectance(s);
    if (TRANSMITS) s.transmission = materialTransmission();
    vec3 emission = materialEmission();

    vec3 offset = rayThrough(gl_FragCoord.xy) * linearDepth(gl_FragCoord.z);
    vec3 position = thisEye.position + offset, toEye = -normalize(offset);
    ivec2 pixel = min(thisPixel, views.size - 1);
    bool gathers = BOUNCES && frame.hasBounced && (!IN_GBUFFER || clearcoat != 0.0 || clearcoatIsInGBuffer());
    vec4 bounced = gathers ? surfelLight(position, towardViewer(meshNormal), s.normal) : vec4(0.0);
    bool coatIsTraced = IN_GBUFFER && clearcoatIsInGBuffer();
    vec3 own = exposed(shade(s, position, toEye, pixel, ambientOf(s, toEye, pixel, IN_GBUFFER && !coatIsTraced, gathers, bounced)) + emission);
    float uncovered = 1.0;
    if (clearcoat != 0.0) {
        coat.occlusion = s.occlusion;
        uncovered -= clearcoat * schlick(DIELECTRIC_REFLECTANCE, dot(coat.normal, toEye));
        own = own * uncovered + clearcoat * exposed(shade(coat, position, toEye, pixel, ambientOf(coat, toEye, pixel, coatIsTraced, gathers, bounced)));
    }
    light = litPart = vec4(own, 1.0);
    if (TRANSMITS) transmit(s, toEye, uncovered);
}

#endif
